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
from internal.counted_reviews as counted
join products using (product_id)
join report_refresh on (since is null or counted.date >= since) and (until is null or counted.date <= until)
where not counted.is_copy and products.category = coalesce($category::varchar, products.category)
