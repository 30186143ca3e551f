-- The pairs of a review and an earlier one of its product that may be copies, by their signatures.
with signed as not materialized (
    select
        posting_no,
        hash(product_id, unnest(signatures)) as bucket
    from distinct_reviews
    inner join internal.postings on posting_no = postings.rowid
    inner join internal.text_signatures using (text_no)
),

shared as materialized (
    from signed semi join (select bucket from signed group by all having count(*) > 1) using (bucket)
),

placed as materialized (
    select
        posting_no,
        review_id,
        product_id,
        text_no,
        rating,
        word_bits,
        row_number() over (order by date nulls last, review_id) as place
    from distinct_reviews
    semi join shared using (posting_no)
    inner join internal.postings on posting_no = postings.rowid
    inner join internal.text_signatures using (text_no)
),

-- Comparing each review with just three earlier ones keeps the work linear in the number of copies.
neighbours as (
    select
        place,
        unnest([first(place) over in_bucket, lag(place) over in_bucket]) as earlier_place
    from shared
    inner join placed using (posting_no)
    window in_bucket as (partition by bucket order by place)
    union
    select
        place,
        min(place) over (partition by product_id, text_no)
    from placed
)

select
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
