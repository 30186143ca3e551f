with typed as (
    select unnest($keep::varchar[]) as name, false as is_misfit
    union all
    select unnest($set_aside::varchar[]), true
)

select distinct
    listing_id,
    is_misfit
from (select internal.product_named(typed.name) as product_id, is_misfit from typed)
join listings using (product_id);
