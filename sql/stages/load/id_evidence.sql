with numbered as (
    select
        review_id,
        listing_id,
        source,
        body_hash,
        is_long,
        internal.author_hash(author) as author_hash,
        date
    from staged_rows
    left join staged_values using (row_no)
    where review_id is not null
),

-- The same id is the same review if it has the same text, author or date.
met_again as (
    select
        bool_or(coalesce(
            staged.listing_id = known.listing_id
            and (staged.author_hash = known.author_hash or staged.date = known.date),
            false
        ) or staged.body_hash = known.body_hash) as agrees,
        bool_or(staged.listing_id = known.listing_id) as is_on_same_listing
    from numbered as staged
    inner join known_postings as known
        on staged.review_id = known.input_id and coalesce(staged.source = known.source, true)
    -- Other ids than numbers are seldom used twice, so only another author casts doubt on them.
    where regexp_full_match(staged.review_id, '\d+') or (staged.author_hash = known.author_hash) is not null
    group by staged.review_id
),

renumbered as (
    select count(distinct staged.review_id) as reviews
    from numbered as staged
    inner join known_postings as known using (listing_id, body_hash)
    anti join known_postings as same on staged.review_id = same.input_id and staged.body_hash = same.body_hash
    where staged.is_long and contains(known.fields, 'id') and staged.date is not distinct from known.date
        and coalesce(staged.source = known.source, true)
        and (select bool_or(not agrees and is_on_same_listing) from met_again)
)

select
    count(*) as ids,
    coalesce(bool_and(regexp_full_match(review_id, '\d+')), false) as are_numbers,
    coalesce(min(try_cast(review_id as bigint)) <= 1, false) as counts_from_one,
    count(distinct hash(review_id, listing_id, source, body_hash))
    - count(distinct hash(review_id, listing_id, source)) as repeats,
    (select count(*) filter (agrees) from met_again) as agreements,
    (select if(bool_or(not agrees and is_on_same_listing), count(*) filter (not agrees), 0) from met_again)
    + (select reviews from renumbered) as clashes
from numbered;
