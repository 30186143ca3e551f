-- A shop's own short id that names another product in another shop. The products file's name, or else the first
-- source's, keeps the bare id. A long id, such as an ASIN or a barcode, means the same everywhere.
with named as (
    select
        listing_id,
        source,
        name,
        first(name) over (partition by listing_id order by from_products_file desc, source, name) as first_name,
        count(source) over (partition by listing_id) as sources
    from internal.listing_facts
    where name <> listing_id and length(listing_id) <= 8
)

select
    listing_id,
    source,
    if(internal.names_differ(name, first_name), listing_id || '@' || source, listing_id) as split_id
from named
where sources > 1 and source is not null
qualify bool_or(split_id <> listing_id) over (partition by listing_id);
