-- A review has moved if the file has it only on another listing, while it has nine in ten of the old listing's reviews
-- of the same dates. With less, the file may be one part of a catalogue whose colours share their reviews.
with spans as (
    select
        listing_id,
        min(date) as first_date,
        max(date) as last_date
    from incoming
    group by listing_id
),

found as (
    select
        posting_no,
        listing_id,
        posting_no in (select matches.posting_no from matches) as stays,
        exists (
            from incoming
            anti join matches using (row_no)
            where
                incoming.input_id = known.input_id
                and incoming.text_hash = known.text_hash
                and incoming.listing_id <> known.listing_id
                and (known.is_long or not internal.is_short_number(known.input_id))
        ) as is_elsewhere,
        coalesce(date between first_date and last_date, true) as is_in_span
    from known_postings as known
    inner join spans using (listing_id)
    where posting_no >= 0
),

exported_again as (
    select listing_id
    from found
    where is_in_span
    group by listing_id
    having avg((stays or is_elsewhere)::integer) >= 0.9 and avg(stays::integer) >= 0.5 and count(*) filter (stays) >= 3
)

select posting_no
from found
semi join exported_again using (listing_id)
where is_elsewhere and not stays;
