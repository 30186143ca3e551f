-- The stored and the removed reviews that this file may hold again. A removed one has a negative number.
with all_postings as (
    select rowid as posting_no, * from internal.postings
    union all by name
    select -1 - rowid as posting_no, * from internal.removed_postings
)

select * exclude (own_ratings, kept)
from all_postings
where listing_id in (select staged_rows.listing_id from staged_rows) or file_hash = $file_hash;
