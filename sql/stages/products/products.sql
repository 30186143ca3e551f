with named as (
    select
        listed.* replace (coalesce(inferred.name, listed.name) as name, coalesce(listed.brand, inferred.brand) as brand),
        inferred.name is not null as is_inferred
    from internal.listed_products as listed
    left join internal.inferred_names as inferred using (product_id)
)

select * exclude (is_inferred) replace (
    case
        when is_inferred and count(*) over (partition by category, lower(name)) > 1 then name || ' (' || product_id || ')'
        else name
    end as name
)
from named
order by product_id;
