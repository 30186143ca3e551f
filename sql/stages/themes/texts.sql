-- Each text that was read, once for each category that it is posted in.
select
    category,
    read_reviews.text_no,
    bool_and(coalesce(read_reviews.rating <= 2, false)) as is_low,
    min(product_no) as product_no,
    max(read_reviews.date) as date,
    min(read_reviews.version) as version
from internal.read_reviews
join product_numbers using (product_id)
group by all
