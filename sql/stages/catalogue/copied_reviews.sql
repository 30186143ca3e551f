-- Each review that repeats an earlier one of its product, with the review that it repeats.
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
),

candidates as (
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
        and (earlier[2] = review[2] or coalesce(abs(review[3] - earlier[3]) <= 1, true))
),

word_sets as (
    select
        text_no,
        list_distinct(regexp_extract_all(lower(internal.compared_text(title, text)), '[\pL\pN]+')) as words
    from internal.texts
    where text_no in (select unnest([candidates.text_no, earlier_text_no]) from candidates)
)

select
    review_id,
    earlier_id
from candidates
inner join word_sets as own using (text_no)
inner join word_sets as other on earlier_text_no = other.text_no
-- Jaccard similarity of at least 3/4: shared / (a + b - shared) >= 3/4.
where 7 * len(list_intersect(own.words, other.words)) >= 3 * (len(own.words) + len(other.words));
