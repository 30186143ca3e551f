-- Spearman's correlation of score with other within each category of five products or more, averaged by their size.
with places as (
    select
        category,
        feature,
        method,
        rank() over (graph order by score) + (count(*) over (partition by category, feature, method, score) - 1) / 2 as place,
        rank() over (graph order by other) + (count(*) over (partition by category, feature, method, other) - 1) / 2
            as other_place
    from pairs
    window graph as (partition by category, feature, method)
),

-- A method that ties every product agrees with nothing.
correlations as (
    select
        feature,
        method,
        count(*) as products,
        case when isfinite(corr(place, other_place)) then corr(place, other_place) else 0 end as agreement
    from places
    group by category, feature, method
    having count(*) >= 5
),

by_feature as (
    select feature, method, sum(products) as products, weighted_avg(agreement, products) as agreement
    from correlations
    group by all
)

select
    $check as "check",
    coalesce(feature, 'mean') as feature,
    'each category' as scope,
    max(products)::bigint as products,
    avg(agreement) filter (method = 'reviewdb') as reviewdb,
    avg(agreement) filter (method = 'stars') as stars,
    avg(agreement) filter (method = 'paper') as paper,
    0.0::double as chance
from by_feature
group by rollup (by_feature.feature)
having count(*) > 0
order by by_feature.feature nulls last;
