create or replace macro rank_by(
    weights, category := null, min_price := null, max_price := null, price_quartile := null
) as table
with given as (
    select unnest(map_entries(weights::map(varchar, double)), recursive := true)
),

checked as (
    select
        internal.choice('feature', given.key, known.names) as feature,
        case
            when given.value >= 0 and isfinite(given.value) and max(given.value) over () > 0 then given.value
            else error('Weights must be numbers of at least 0, and one must be above 0.')
        end as weight
    from given, (select list(distinct feature_stats.feature) as names from feature_stats) as known
),

scored as (
    select
        chosen.category,
        chosen.product_id,
        chosen.name,
        chosen.brand,
        chosen.price,
        round(sum(checked.weight * nodes.score order by nodes.feature) / sum(checked.weight), 9) as score,
        sum(nodes.mentions)::bigint as mentions,
        coalesce(list(nodes.feature order by nodes.feature) filter (nodes.mentions = 0), []) as undiscussed
    from internal.products_within(min_price, max_price, price_quartile) as chosen
    join nodes on nodes.product_id = chosen.product_id
    join checked on checked.feature = nodes.feature and checked.weight > 0
    where chosen.category = coalesce(internal.category_named(category), chosen.category)
    group by all
    having sum(nodes.mentions) > 0
)

select
    scored.category,
    rank() over (partition by scored.category order by scored.score desc)::integer as rank,
    scored.* exclude (category)
from scored
order by 1, 2, 3;
comment on macro table rank_by is 'Ranks by your own weights, such as {battery: 2, lens: 1}, within a category, price range or price quartile. The score is the weighted mean of nodes.score. A feature that nobody discusses counts at the score that the product''s overall standing suggests, and is listed in undiscussed; a product discussed on none of them is left out. Returns category, rank, product_id, name, brand, price, score, mentions, undiscussed.';
