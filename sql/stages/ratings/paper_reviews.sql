-- In the order of a fixed lot, from which folds and samples are drawn.
select
    review_id,
    reviewed.product_id,
    category,
    text_no,
    (md5_number_lower(review_id) % $folds)::integer as fold,
    own_ratings[$feature] as own_rating,
    ranked.rank
from internal.domain_reviews as reviewed
left join internal.comprehensiveness_of($domain, $feature, null) as ranked using (review_id)
where domain = $domain
order by md5(review_id);
