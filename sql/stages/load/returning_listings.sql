-- The rows of products that the user removed.
select distinct
    row_no,
    line,
    listing_id
from staged_rows
inner join internal.removed_listings as removed using (listing_id)
where removed.source is null or removed.source = staged_rows.source;
