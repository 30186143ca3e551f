-- The reviews that can be read, in each category.
select
    products.category,
    count(labelled_texts.language)::integer as reviews
from products
left join internal.counted_reviews on products.product_id = counted_reviews.product_id and not counted_reviews.is_copy
left join internal.labelled_texts using (text_no)
group by products.category
