with names as (
    select listing_id, name from internal.listing_facts
    union
    select listing_id, name from staged_rows
),

owners as (
    select
        lower(name) as folded_name,
        case count(distinct listing_id) filter (listing_id <> name)
            when 0 then min(listing_id)
            when 1 then min(listing_id) filter (listing_id <> name)
        end as new_id
    from names
    group by folded_name
)

select
    listing_id as old_id,
    any_value(new_id) as new_id
from names
left join owners on lower(name) = folded_name
group by listing_id
having bool_and(listing_id = name) and listing_id <> any_value(new_id);
