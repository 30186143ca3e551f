create or replace macro brand_vs_rivals(brand, category := null) as table
with asked as (
    select internal.choice('brand', brand::varchar, known.names) as name
    from (select list(distinct products.brand) as names from products where products.brand is not null) as known
),

-- A product counts by its evidence up to a point, so that neither a best seller nor a stray review speaks for a brand.
ranked as (
    select
        rankings.category as category_name,
        rankings.feature,
        rankings.rank,
        rankings.score,
        rankings.mentions,
        rankings.mentions / (rankings.mentions + 10) as weight,
        products.name,
        products.brand as brand_name,
        products.brand is not distinct from (select asked.name from asked) as is_ours
    from rankings
    join products on products.product_id = rankings.product_id
    where rankings.category = coalesce(internal.category_named(category), rankings.category)
),

brands as (
    select
        category_name,
        feature,
        brand_name,
        is_ours,
        round(weighted_avg(score, weight), 6) as brand_score,
        rank() over (partition by category_name, feature order by brand_score desc) as brand_rank
    from ranked
    where brand_name is not null
    group by category_name, feature, brand_name, is_ours
),

places as (
    select
        category_name,
        feature,
        any_value(brand_rank) filter (is_ours) as brand_rank,
        count(*) as brands,
        any_value(brand_score) filter (is_ours) as score,
        first(brand_name order by brand_rank, brand_name) filter (not is_ours) as best_rival
    from brands
    group by category_name, feature
),

totals as (
    select
        category_name,
        feature,
        round(sum(score * weight) filter (not is_ours) / sum(weight) filter (not is_ours), 6) as rivals_score,
        count(*) filter (is_ours) as products,
        sum(mentions) filter (is_ours)::bigint as mentions,
        first(name order by rank, name) filter (is_ours) as best_product,
        min(rank) filter (is_ours) as best_rank
    from ranked
    group by category_name, feature
),

contests as (
    select
        edges.category as category_name,
        edges.feature,
        sum(case when reviewed.brand = asked.name then edges.positive else edges.negative end)::bigint as wins,
        sum(case when reviewed.brand = asked.name then edges.negative else edges.positive end)::bigint as losses
    from edges
    join products as reviewed on reviewed.product_id = edges.product_id
    join products as other on other.product_id = edges.other_id
    join asked on (reviewed.brand is not distinct from asked.name) <> (other.brand is not distinct from asked.name)
    group by 1, 2
)

select
    category_name as category, feature, brand_rank, brands, score, rivals_score, score - rivals_score as advantage,
    best_rival, products, mentions, best_product, best_rank,
    coalesce(wins, 0) as direct_wins, coalesce(losses, 0) as direct_losses
from places
join totals using (category_name, feature)
left join contests using (category_name, feature)
where products > 0
order by 1, advantage desc nulls last, feature;
comment on macro table brand_vs_rivals is 'A brand against its competitors, feature by feature. A brand''s score is the mean of its products'' scores, each weighted by mentions / (mentions + 10). Direct wins and losses are sentences that compare it with another brand. Returns category, feature, brand_rank, brands, score, rivals_score, advantage, best_rival, products, mentions, best_product, best_rank, direct_wins, direct_losses.';
