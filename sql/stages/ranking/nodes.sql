-- A product under the bar for leading is held just below the podium.
with scored as (
    select
        *,
        mentions >= mentions_to_lead as can_lead,
        strength / (1 + strength) as chance
    from solved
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
    * exclude (mentions_to_lead, mentions_to_rank, can_lead, chance, last_place),
    round(if(can_lead, chance, least(chance, 0.999 * last_place)), 6) as score
from scored
left join podiums using (category, feature)
order by category, feature, product_id;
