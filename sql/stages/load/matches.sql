-- Rows that are known by their place in a file that was loaded before, or by their id.
with pairs as (
    select
        incoming.row_no,
        posting_no,
        0 as preference
    from incoming
    inner join known_postings as known on incoming.row_no = known.row_no and known.file_hash = $file_hash
    union all
    select
        incoming.row_no,
        posting_no,
        3 - (incoming.body_hash = known.body_hash)::integer
        - (incoming.source is not distinct from known.source)::integer
    from incoming
    inner join known_postings as known using (listing_id, input_id)
    -- An id belongs to its source, though two files may call one source by different names.
    where coalesce(incoming.source = known.source, true)
        or (
            incoming.text_hash = known.text_hash and contains(incoming.fields, 'id')
            and (incoming.is_long or not internal.is_short_number(input_id))
        )
),

best_for_row as (
    select * from pairs
    qualify row_number() over (partition by row_no order by preference, posting_no) = 1
)

select
    row_no,
    posting_no,
    preference = 0 as is_reread
from best_for_row
qualify row_number() over (partition by posting_no order by preference, row_no) = 1;
