-- Each review that repeats an earlier one of its product, with the review that it repeats.
with signed as (
    select
        review_id,
        product_id,
        text_no,
        rating,
        signature,
        (coalesce(date, date '9999-01-01'), review_id) as position
    from distinct_reviews
    inner join internal.postings on posting_no = postings.rowid
    inner join internal.text_signatures using (text_no)
    semi join (select signature from internal.text_signatures inner join internal.postings using (text_no) semi join distinct_reviews on posting_no = postings.rowid group by signature having count(*) > 1) using (signature)
),

-- Comparing each review with just three earlier ones keeps the work linear in the number of copies.
neighbours as (
    select
        review_id,
        text_no,
        rating,
        unnest([
            first((review_id, text_no, rating)) over bucket,
            lag((review_id, text_no, rating)) over bucket,
            first((review_id, text_no, rating)) over (partition by product_id, text_no order by position)
        ]) as earlier
    from signed
    window bucket as (partition by product_id, signature order by position)
),

candidates as (
    select distinct
        review_id,
        text_no,
        earlier[1] as earlier_id,
        earlier[2] as earlier_text_no
    from neighbours
    -- Much the same words with other stars say something else.
    where earlier[1] <> review_id and (earlier[2] = text_no or coalesce(abs(rating - earlier[3]) <= 1, true))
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
