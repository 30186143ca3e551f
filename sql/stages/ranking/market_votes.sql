-- Each estimate as wins and losses against the market: as many votes as its precision is worth, and at least its own.
with bounded as (
    select
        product_id,
        feature,
        error,
        -- Scores beyond 0.9 (or 0.1) approach the end on a hyperbola of the same slope, which keeps their order.
        case
            when feature = 'overall' then least(0.999, greatest(0.001, score))
            when score > 0.9 then 1 - 0.01 / (score - 0.8)
            when score < 0.1 then 0.01 / (0.2 - score)
            else score
        end as chance,
        if(feature = 'overall', 1, least(1, 100 * least(chance, 1 - chance) ** 2)) as slope
    from scores
),

weighed as (
    select
        *,
        votes - praise as complaints,
        greatest(chance * (1 - chance) / error ** 2, praise / chance, complaints / (1 - chance), 1) as worth
    from cells
    join bounded using (product_id, feature)
)

select
    category,
    feature,
    product_id,
    coalesce(positive, 0) as positive,
    coalesce(negative, 0) as negative,
    mentions,
    chance,
    praise,
    round(complaints, 6) as complaints,
    round(worth * chance - praise, 6) as prior_praise,
    round(worth * (1 - chance) - complaints, 6) as prior_complaints,
    round(error * slope / (chance * (1 - chance)), 6) as spread,
    -- With a pseudo-vote of each kind, as in Agresti and Caffo's test.
    round(sqrt(((squares + 1) / (votes + 2) - ((praise + 1) / (votes + 2)) ** 2) / (votes + 2)), 6) as share_error
from weighed
left join sentence_counts using (product_id, feature);
