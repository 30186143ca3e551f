-- The pairs of a review and an earlier one of its product that may be copies, by their signatures.
with signed as (
    select
        review_id,
        product_id,
        text_no,
        rating,
        date,
        word_bits,
        unnest(signatures) as signature
    from distinct_reviews
    inner join internal.postings on posting_no = postings.rowid
    inner join internal.text_signatures using (text_no)
),

shared as (
    select
        *,
        (coalesce(date, date '9999-01-01'), review_id) as position,
        (review_id, text_no, rating, word_bits) as review
    from signed
    semi join (select product_id, signature from signed group by all having count(*) > 1) using (product_id, signature)
),

-- Comparing each review with just three earlier ones keeps the work linear in the number of copies.
neighbours as (
    select
        review,
        unnest([
            first(review) over bucket,
            lag(review) over bucket,
            first(review) over (partition by product_id, text_no order by position)
        ]) as earlier
    from shared
    window bucket as (partition by product_id, signature order by position)
)

select distinct
    review[1] as review_id,
    review[2] as text_no,
    earlier[1] as earlier_id,
    earlier[2] as earlier_text_no
from neighbours
where
    earlier[1] <> review[1]
    and 3 * bit_count(review[4] & earlier[4]) >= 2 * bit_count(review[4] | earlier[4])
    -- Much the same words with other stars say something else.
    and (earlier[2] = review[2] or coalesce(abs(review[3] - earlier[3]) <= 1, true));
