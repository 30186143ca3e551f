with listed as (
    select category, feature from category_domains join features using (domain)
    union
    select category, 'overall' from category_domains
),

subjective as (
    select
        category,
        feature,
        sum(sentences) as sentences,
        sum(positive) as positive,
        sum(negative) as negative
    from sentence_counts
    join products using (product_id)
    group by all
),

comparative as (
    select
        category,
        feature,
        sum(positive) as positive,
        sum(negative) as negative
    from edges
    group by all
),

all_sentences as (
    select
        category,
        count(*) as sentences
    from internal.domain_reviews
    anti join excluded_reviews using (review_id)
    join internal.sentences using (text_no)
    group by category
),

-- How far each product is in the top tenth. Products that tie share the places that are left.
top_tenths as (
    select
        method,
        category,
        feature,
        product_id,
        ceil(count(*) over graph / 10) as places,
        least(1, (places - rank + 1) / count(*) over (partition by method, category, feature, rank)) as membership
    from (
        select 'default' as method, category, feature, product_id, rank from rankings
        union all
        select 'paper', category, feature, product_id, rank from paper_rankings
    )
    window graph as (partition by method, category, feature)
    qualify membership > 0
),

overlap as (
    select
        method,
        category,
        own.feature,
        round(100 * coalesce(sum(own.membership * overall.membership / overall.places), 0), 6) as percent
    from top_tenths as own
    left join (from top_tenths where feature = 'overall') as overall using (method, category, product_id)
    where own.feature <> 'overall'
    group by all
),

importance as (
    select
        category,
        feature,
        any_value(percent) filter (method = 'default') as importance,
        any_value(percent) filter (method = 'paper') as paper_importance
    from overlap
    group by all
),

halos as (
    select
        category,
        feature,
        round(max(halo), 3) as halo
    from feature_estimates
    group by all
),

breakdown as (
    select
        category,
        feature,
        coalesce(if(feature = 'overall', all_sentences.sentences, subjective.sentences), 0) as sentences,
        coalesce(subjective.positive, 0) as positive_subjective,
        coalesce(subjective.negative, 0) as negative_subjective,
        coalesce(comparative.positive, 0) as positive_comparative,
        coalesce(comparative.negative, 0) as negative_comparative
    from listed
    left join all_sentences using (category)
    left join subjective using (category, feature)
    left join comparative using (category, feature)
)

select
    *,
    case when feature <> 'overall' then
        100 * sentences / nullif(sum(sentences) filter (feature <> 'overall') over (partition by category), 0)
    end as rff
from breakdown
left join importance using (category, feature)
left join halos using (category, feature)
left join evidence_bars using (category, feature)
order by category, feature;
