with given as (
    select product_id, trim(unnest(aliases)) as alias, false as is_inferred
    from internal.listing_facts
    join listings using (listing_id)
    union
    select product_id, unnest([name, model]) as alias, true as is_inferred
    from internal.inferred_names
)

select products.category, products.name as display_name, model_names.*
from internal.model_names
join products using (product_id)
union all by name
select category, name as display_name, product_id, brand, alias, is_inferred
from given
join products using (product_id)
where alias <> '';
