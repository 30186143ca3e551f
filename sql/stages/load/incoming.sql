-- The file's reviews, each once, under the input's id or else a hash of what tells it from other reviews.
with described as (
    select
        row_no,
        listing_id,
        if($has_ids, review_id, null) as review_id,
        text_hash,
        body_hash,
        is_long,
        is_distinctive,
        author,
        source,
        staged_values.* exclude (row_no, price, scraped)
    from staged_rows
    left join staged_values using (row_no)
    where text <> '' or title is not null or rating is not null
),

-- Many people write "Great!". With no author, each time that a listing has it is another person.
unsigned_remarks as (
    select
        row_no,
        concat(rating, '#', row_number() over (partition by listing_id, text_hash, date, rating order by row_no))
            as turn
    from described
    where review_id is null and not is_distinctive and author is null
),

identified as (
    select
        described.*,
        coalesce(review_id, left(md5(concat_ws(
            chr(31),
            text_hash,
            coalesce(author, ''),
            coalesce(date::varchar, ''),
            -- A few words on two listings are one review only with the same author and date.
            case when not is_distinctive and (author is null or date is null) then listing_id end,
            turn
        )), 20)) as input_id,
        -- A date such as "2 months ago" moves from scrape to scrape, so it does not date a version.
        coalesce(updated, if(contains($fields, 'date'), date, null)) as version
    from described
    left join unsigned_remarks using (row_no)
),

latest as (
    select
        max((coalesce(version, date '0001-01-01'), row_no))[2] as row_no,
        arg_max(rating, row_no) as last_rating
    from identified
    group by listing_id, input_id, source
)

select
    identified.* exclude (review_id, author, updated, is_distinctive) replace (coalesce(rating, last_rating) as rating),
    internal.author_hash(author) as author_hash,
    concat_ws(' ', nullif($fields, ''), if(review_id is null, null, 'id'), if(source is null, null, 'source'), 'text')
        as fields
from identified
inner join latest using (row_no);
