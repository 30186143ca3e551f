-- The rows of reviews that the user removed, on whichever listing they now stand.
with copies_of_removed as (
    select
        incoming.row_no,
        -1 - removed.rowid as posting_no
    from incoming
    inner join internal.removed_postings as removed using (body_hash)
    where
        (incoming.input_id = removed.input_id and not internal.is_short_number(incoming.input_id))
        or (incoming.is_long and body_hash not in (select postings.body_hash from internal.postings))
),

removed_reviews as (
    select row_no, posting_no from matches where posting_no < 0
    union
    select * from copies_of_removed
),

-- A file may repeat a review, and all of its rows are left out.
repeats as (
    select
        repeated.row_no,
        posting_no
    from removed_reviews
    inner join staged_rows using (row_no)
    inner join staged_rows as repeated using (listing_id, text_hash)
    where repeated.row_no not in (select incoming.row_no from incoming)
)

select * from removed_reviews
union
select * from repeats;
