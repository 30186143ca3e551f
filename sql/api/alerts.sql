-- With no product given: those of --mine, or all if it names none.
with raised as (
    from alerts where $until::date is null
    union all by name
    from alerts_until($until::date) where $until::date is not null
)

select
    product_id,
    products.name,
    raised.* exclude (product_id)
from raised
join products using (product_id)
where if(
    $product::varchar is null,
    product_id in (select product_id from my_products) or not exists (from my_products),
    product_id = internal.product_named($product::varchar)
)
order by p_value, product_id, theme_id, segment
