-- Where a domain has trained weights: each product's mean word scores, shrunk as far as its overall standing is.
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
        sum(score) / count(*) as mean
    from scored
    group by all
)

select
    product_id,
    max(reviews) as scored_reviews,
    list(reliability * mean order by position) as wording
from means
join overall_estimates using (product_id)
group by product_id;
