-- A products file with names but no ids describes the listings that reviews call by those names.
update internal.listing_facts
set listing_id = named.listing_id
from (
    select
        lower(name) as name,
        min(listing_id) as listing_id
    from internal.listing_facts
    where listing_id <> name
    group by lower(name)
    having count(*) = 1 and not bool_or(from_products_file)
) as named
where
    listing_facts.from_products_file
    and listing_facts.listing_id = listing_facts.name
    and lower(listing_facts.name) = named.name
    and named.listing_id not in (select listing_id from internal.listing_facts where from_products_file)
    and listing_facts.listing_id not in (select listing_id from internal.listing_facts where not from_products_file);
