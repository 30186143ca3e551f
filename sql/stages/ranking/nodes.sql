-- A product under the bar for leading is held just below the podium.
with scored as (
    select
        market_votes.* exclude (chance),
        mentions >= mentions_to_lead as can_lead,
        coalesce(solved.strength, (praise + prior_praise) / (complaints + prior_complaints)) as odds,
        odds / (1 + odds) as chance
    from market_votes
    left join solved using (feature, product_id)
    join evidence_bars using (category, feature)
),

podiums as (
    select
        category,
        feature,
        list_min(max(chance, internal.podium())) as last_place
    from scored
    where can_lead
    group by all
)

select
    * exclude (can_lead, odds, chance, last_place),
    odds as strength,
    round(if(can_lead, chance, least(chance, 0.999 * last_place)), 6) as score
from scored
left join podiums using (category, feature)
order by category, feature, product_id;
