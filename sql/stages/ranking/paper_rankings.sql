-- A node with no comparisons keeps its own restarts: all that come back if it has a self-loop, and else only the first.
with visited as (
    select
        category,
        feature,
        product_id,
        coalesce(solved.visits, if(market_votes.positive > 0, 1 / (1 - $damping), 1))::decimal(18, 6) as visits
    from market_votes
    left join solved using (feature, product_id)
    where mentions > 0 or solved.visits is not null
)

select
    category,
    feature,
    product_id,
    rank() over (graph order by visits desc) as rank,
    visits / sum(visits) over graph as score
from visited
window graph as (partition by category, feature)
order by category, feature, product_id;
