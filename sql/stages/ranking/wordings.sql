-- Each product's mean word scores, with a few pseudo-reviews of zero, where its domain has trained weights.
with scored as (
    select
        product_id,
        unnest(scores)::decimal(9, 4) as score,
        generate_subscripts(scores, 1) as position
    from internal.domain_reviews
    anti join excluded_reviews using (review_id)
    join internal.word_scores using (text_no)
    where list_contains($trained_domains, domain)
),

means as (
    select
        product_id,
        position,
        count(*) as reviews,
        sum(score) / (count(*) + $pseudo_votes) as mean
    from scored
    group by all
)

select
    product_id,
    max(reviews) as scored_reviews,
    list(mean order by position) as wording
from means
group by product_id;
