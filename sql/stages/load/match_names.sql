-- A row that gives only its product's name goes to the listing of that name, unless the name is an id already.
update staged_rows
set listing_id = named.listing_id
from (
    select
        lower(name) as name,
        min(listing_id) as listing_id
    from internal.listing_facts
    group by lower(name)
    having count(distinct listing_id) = 1
) as named
where
    lower(staged_rows.name) = named.name
    and staged_rows.listing_id not in (select listing_facts.listing_id from internal.listing_facts);
