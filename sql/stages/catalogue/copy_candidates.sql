-- In each bucket that has changed, the pairs of a review and an earlier one that may be copies.
with signed as materialized (
    select review_no, bucket
    from (
        select counted_reviews.rowid as review_no, hash(product_id, unnest(signatures)) as bucket
        from internal.counted_reviews
        inner join internal.text_signatures using (text_no)
    )
    semi join changed_buckets using (bucket)
),

shared as materialized (
    from signed semi join (select bucket from signed group by all having count(*) > 1) using (bucket)
),

placed as materialized (
    select
        counted_reviews.rowid as review_no,
        review_id,
        text_no,
        rating,
        word_bits,
        row_number() over (order by date nulls last, review_id) as place
    from internal.counted_reviews
    inner join internal.text_signatures using (text_no)
    where counted_reviews.rowid in (select shared.review_no from shared)
),

-- Comparing each review with just three earlier ones keeps the work linear in the number of copies.
neighbours as (
    select
        bucket,
        place,
        unnest(list_distinct([
            first(place) over in_bucket, lag(place) over in_bucket, min(place) over (partition by bucket, text_no)
        ])) as earlier_place
    from shared
    inner join placed using (review_no)
    window in_bucket as (partition by bucket order by place)
)

select
    bucket,
    own.review_id,
    own.text_no,
    earlier.review_id as earlier_id,
    earlier.text_no as earlier_text_no
from neighbours
inner join placed as own using (place)
inner join placed as earlier on earlier_place = earlier.place
where
    earlier_place < own.place
    and 3 * bit_count(own.word_bits & earlier.word_bits) >= 2 * bit_count(own.word_bits | earlier.word_bits)
    -- Much the same words with other stars say something else.
    and (earlier.text_no = own.text_no or coalesce(abs(own.rating - earlier.rating) <= 1, true));
