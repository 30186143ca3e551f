create or replace view price_quartiles as
select
    products.category,
    products.product_id,
    products.price,
    (1 + 4 * (rank() over (peers order by products.price) - 1) // count(*) over peers)::integer as quartile
from products
anti join misfits using (product_id)
where products.price is not null
window peers as (partition by products.category);
comment on view price_quartiles is 'A product with a price, and its quarter of the category by price. Equal prices share a quartile. A misfit has none.';
comment on column price_quartiles.category is 'The category.';
comment on column price_quartiles.product_id is 'The product.';
comment on column price_quartiles.price is 'Its price.';
comment on column price_quartiles.quartile is 'From 1, the cheapest, to 4.';
