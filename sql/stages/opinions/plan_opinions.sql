delete from opinions;

create or replace temp table reviews_to_judge as
select
    (row_number() over (order by text_no))::integer as review_no,
    review_id,
    product_id,
    text_no,
    domain,
    category,
    lower(brand) as brand
from internal.domain_reviews
join (select product_id, brand from products) using (product_id);
