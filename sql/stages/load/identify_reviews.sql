-- Gives each staged review its id: the input's, or else a hash of what tells it from other reviews.
create or replace temp table identified_reviews as
with numbering as (
    -- Whole numbers that count from 0 or 1, even with some rows deleted or starting again for each product.
    select coalesce(
        bool_and(regexp_full_match(review_id, '0|[1-9]\d*'))
        and min(try_cast(review_id as bigint)) <= 1
        and max(try_cast(review_id as double)) <= 2 * count(distinct review_id),
        false
    ) as is_row_number
    from staged_rows
),

described as (
    select
        row_no,
        listing_id,
        review_id,
        text_hash,
        author_hash,
        source,
        rating,
        date,
        own_ratings,
        kept,
        text_length >= 80 as is_distinctive
    from staged_rows
    left join staged_values using (row_no)
),

-- Many people write "Great!". With no author, each time that a listing has it is another person.
unsigned_remarks as (
    select
        row_no,
        concat(rating, '#', row_number() over (partition by listing_id, text_hash, date, rating order by row_no)) as turn
    from described
    where not is_distinctive and author_hash is null
),

hashed as (
    select
        described.*,
        left(md5(concat_ws(
            chr(31),
            text_hash,
            coalesce(author_hash, ''),
            coalesce(date::varchar, ''),
            -- A few words on two listings are one review only with the same author and date.
            case when not is_distinctive and (author_hash is null or date is null) then listing_id end,
            unsigned_remarks.turn
        )), 20) as content_id
    from described
    left join unsigned_remarks using (row_no)
)

-- Exports of one shop may count from 1 one week and from 900 the next: a review keeps the id that it was stored with.
select
    hashed.* exclude (review_id, content_id, author_hash, is_distinctive),
    coalesce(
        by_id.input_id,
        by_content.input_id,
        case when not numbering.is_row_number then hashed.review_id end,
        hashed.content_id
    ) as input_id
from hashed
cross join numbering
left join internal.postings as by_id
    on hashed.listing_id = by_id.listing_id and hashed.review_id = by_id.input_id and hashed.text_hash = by_id.text_hash
left join internal.postings as by_content
    on hashed.listing_id = by_content.listing_id and hashed.content_id = by_content.input_id;
