delete from feature_stats;

insert into feature_stats by name
with listed as (
    select category, feature from category_domains join features using (domain)
    union
    select category, 'overall' from category_domains
),

subjective as (
    select category, feature, sum(sentences) as sentences, sum(positive) as positive, sum(negative) as negative
    from ranked_sentences
    group by all
),

comparative as (
    select category, feature, sum(positive) as positive, sum(negative) as negative
    from edges
    group by all
),

all_sentences as (
    select category, count(*) as sentences
    from ranked_reviews
    join internal.sentences using (text_no)
    group by category
),

-- Ties are broken by id, so that a tenth is a tenth even where the paper's method ties most products.
top_tenth as (
    select method, category, feature, product_id
    from (
        select 'prank' as method, category, feature, product_id, rank from rankings
        union all
        select 'paper', category, feature, product_id, rank from paper_rankings
    )
    window graph as (partition by method, category, feature)
    qualify row_number() over (graph order by rank, product_id) <= ceil(count(*) over graph / 10)
),

top_overall as (
    select method, category, product_id from top_tenth where feature = 'overall'
),

overlap as (
    select method, category, feature, count(top_overall.product_id) as products
    from top_tenth
    left join top_overall using (method, category, product_id)
    group by all
),

importance as (
    select
        category,
        feature,
        any_value(100 * overlap.products / whole.products) filter (method = 'prank') as importance,
        any_value(100 * overlap.products / whole.products) filter (method = 'paper') as paper_importance
    from overlap
    join (select method, category, products from overlap where feature = 'overall') as whole using (method, category)
    where feature <> 'overall'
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
order by category, feature;
