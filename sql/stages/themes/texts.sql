-- Each text that was read, once for each category and each side of two stars that it is posted on.
select
    products.category,
    read_reviews.text_no,
    coalesce(read_reviews.rating <= 2, false) as is_low,
    min(read_reviews.product_id) as product_id,
    max(read_reviews.date) as date
from internal.read_reviews
join products using (product_id)
group by all
