-- The product given, or else those of --mine, or else the only one.
select
    product_id,
    name
from products
where if(
    $product::varchar is null,
    product_id in (select product_id from my_products) or (select count(*) from products) = 1,
    product_id = internal.product_named($product::varchar)
)
order by name, product_id
