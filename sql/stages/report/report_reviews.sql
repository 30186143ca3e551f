-- The reviews of one category or of all, within the latest refresh's date window.
select
    row_number() over (order by counted.review_id)::integer as review_no,
    counted.review_id,
    counted.product_id,
    counted.text_no,
    counted.rating,
    counted.date,
    counted.source,
    counted.review_id in (select review_id from internal.read_reviews) as is_read,
    concat_ws(' · ', printf('%.2g★', counted.rating), strftime(counted.date, '%b %Y')) as byline
from internal.ranked_reviews as counted
join products using (product_id)
where products.category = coalesce($category::varchar, products.category)
