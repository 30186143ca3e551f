-- Each review that may vote, and whether its stored votes are still right.
with digested as (
    select
        review_id,
        product_id,
        rating,
        scores[1] as word_score,
        hash(review_id, product_id, extracted_reviews.digest, domain, rating, own_ratings, word_score) as digest
    from internal.domain_reviews
    left join internal.extracted_reviews using (review_id)
    left join internal.word_scores using (text_no)
)

select
    *,
    digest in (select stored.digest from internal.vote_digests as stored) as is_stored
from digested;
