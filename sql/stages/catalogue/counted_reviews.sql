with recursive originals (review_id, copy_of) using key (review_id) as (
    select review_id, min(earlier_id)
    from copy_candidates
    inner join internal.compared_texts using (text_no, earlier_text_no)
    where is_alike
    group by review_id
    union all
    select originals.review_id, earlier.copy_of
    from originals
    inner join recurring.originals as earlier on originals.copy_of = earlier.review_id
)

select
    review_id,
    product_id,
    distinct_reviews.listing_id,
    text_no,
    rating,
    date,
    source,
    own_ratings,
    kept,
    copy_of is not null as is_copy,
    copy_of
from distinct_reviews
inner join internal.postings on posting_no = postings.rowid
left join originals using (review_id);
