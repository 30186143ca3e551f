-- Joint leaders are the first products that may lead, until one is clearly behind the surest of the best: the
-- product whose score less its standard error is highest. A product that is ranked alone leads nobody.
with ranked as (
    select
        *,
        mentions >= mentions_to_lead as can_lead,
        spread * score * (1 - score) as error,
        (rank() over (partition by category, feature order by score desc))::integer as rank
    from nodes
    join evidence_bars using (category, feature)
    where mentions >= mentions_to_rank
),

tested as (
    select
        *,
        internal.chance_above(first(score) over surest - score, first(error) over surest, error) as chance_behind
    from ranked
    window surest as (partition by category, feature, can_lead order by error - score, product_id)
)

select
    category,
    feature,
    product_id,
    rank,
    tested.score,
    mentions,
    strength,
    spread,
    -- On the scale of log-odds, as the spread is.
    coalesce(silent_gap * spread / scores.error, 0) as shift,
    can_lead and count(*) over (partition by category, feature) > 1
    and not bool_or(internal.is_clear(chance_behind)) over so_far as is_leader
from tested
join scores using (product_id, feature)
window so_far as (partition by category, feature, can_lead order by rank);
