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
        chosen.category as category_name,
        chosen.product_id,
        chosen.name,
        chosen.brand,
        chosen.price,
        round(sum(checked.weight * nodes.score order by nodes.feature) / sum(checked.weight), 9) as score,
        sum(nodes.mentions)::bigint as mentions,
        coalesce(list(nodes.feature order by nodes.feature) filter (nodes.mentions = 0), []) as undiscussed,
        coalesce(list(nodes.feature order by nodes.feature) filter (nodes.mentions < bars.mentions_to_rank), []) as too_few,
        round(sum(checked.weight * (nodes.mentions < bars.mentions_to_rank)::integer), 9) as missing,
        bool_and(nodes.mentions >= bars.mentions_to_lead) as can_lead,
        -- The same reviewers judge each feature, so the standard errors add.
        weighted_avg(nodes.spread * nodes.score * (1 - nodes.score), checked.weight) as error
    from internal.products_within(min_price, max_price, price_quartile) as chosen
    join nodes on nodes.product_id = chosen.product_id
    join checked on checked.feature = nodes.feature and checked.weight > 0
    join feature_stats as bars on bars.category = nodes.category and bars.feature = nodes.feature
    where chosen.category = coalesce(internal.category_named(category), chosen.category)
    group by all
    having sum(nodes.mentions) > 0
),

tested as (
    select
        *,
        can_lead and rank() over (partition by category_name, can_lead order by score desc) <= internal.podium()
            as is_on_podium,
        internal.chance_above(first(score) over surest - score, first(error) over surest, error) as chance_behind
    from scored
    window surest as (partition by category_name, can_lead order by error - score, product_id)
)

select
    category_name as category,
    rank() over (partition by category_name order by missing, is_on_podium desc, score desc)::integer as rank,
    product_id,
    name,
    brand,
    price,
    score,
    mentions,
    undiscussed,
    too_few,
    can_lead and count_if(missing = 0) over (partition by category_name) > 1
    and not bool_or(internal.is_clear(chance_behind)) over so_far as is_leader,
    can_lead
from tested
window so_far as (partition by category_name, can_lead order by score desc)
order by 1, 2, 3;
comment on macro table rank_by is 'Ranks by your own weights, such as {battery: 2, lens: 1}, within a category, price range or price quartile. The score is the weighted mean of nodes.score. Products with enough evidence on every weighted feature come first; too_few lists the features on which one of the others falls short, and undiscussed those with no evidence at all. A product discussed on none of them is left out. The first three places go to products that can_lead, which takes mentions_to_lead on each. is_leader marks the best, and those that cannot be told from it. Returns category, rank, product_id, name, brand, price, score, mentions, undiscussed, too_few, is_leader, can_lead.';
