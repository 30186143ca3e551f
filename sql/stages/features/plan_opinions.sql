-- Divides the reviews into batches of neighbouring texts, and returns the number of batches.
delete from opinions;

create or replace temp table reviews_to_judge as
select
    (row_number() over (order by text_no))::integer as review_no,
    (review_no - 1) // $batch_size as batch_no,
    review_id,
    product_id,
    text_no,
    domain,
    category,
    lower(brand) as brand
from internal.domain_reviews
join (select product_id, brand from products) using (product_id);

select coalesce(max(batch_no) + 1, 0) from reviews_to_judge;
