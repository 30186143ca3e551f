-- The counts of Zhang et al. For overall, a sentence's opinions are taken together.
with counted as not materialized (
    select product_id, hash(review_id, sentence_no) as sentence, feature, polarity
    from opinions
    anti join excluded_reviews using (review_id)
),

verdicts as (
    from counted where feature <> 'overall'
    union all
    select product_id, sentence, 'overall', sum(polarity)::integer
    from counted
    anti join internal.seller_features using (product_id, feature)
    group by all
)

select
    product_id,
    feature,
    count(*) as sentences,
    count_if(polarity > 0 and compared.sentence is null)::bigint as positive,
    count_if(polarity < 0 and compared.sentence is null)::bigint as negative
from verdicts
left join (select distinct hash(review_id, sentence_no) as sentence from ranked_comparisons) as compared using (sentence)
group by all;
