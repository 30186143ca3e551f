-- The counts of Zhang et al. For overall, a sentence's opinions are taken together.
with counted as not materialized (
    from opinions anti join excluded_reviews using (review_id)
),

verdicts as (
    select review_id, product_id, sentence_no, feature, polarity
    from counted
    where feature <> 'overall'
    union all
    select review_id, product_id, sentence_no, 'overall', sum(polarity)
    from counted
    anti join internal.seller_features using (product_id, feature)
    group by all
),

comparing as (
    select distinct review_id, sentence_no from ranked_comparisons
)

select
    product_id,
    feature,
    count(*) as sentences,
    count_if(polarity > 0 and comparing.review_id is null)::bigint as positive,
    count_if(polarity < 0 and comparing.review_id is null)::bigint as negative
from verdicts
left join comparing using (review_id, sentence_no)
group by all;
