-- The mentions that a product needs, from the size of the category's best-reviewed tenth (three products at least).
with best_reviewed as (
    select
        category,
        mentions
    from cells
    where feature = 'overall' and mentions > 0
    window peers as (partition by category)
    qualify row_number() over (peers order by mentions desc) <= greatest(internal.podium(), count(*) over peers / 10)
),

bars as (
    select
        category,
        round(geomean(mentions), 6) as size,
        least($most_needed, floor(sqrt(size)))::integer as mentions_to_lead,
        least(mentions_to_lead, greatest(floor(sqrt(mentions_to_lead)), ceil(size / $reviews_a_mention)))::integer
            as mentions_to_rank
    from best_reviewed
    group by category
)

select
    category,
    feature,
    coalesce(bars.mentions_to_lead, 1) as mentions_to_lead,
    -- Products under the higher bar are ranked only behind a full podium.
    case
        when bars.mentions_to_lead is null then 1
        when count_if(mentions >= bars.mentions_to_lead) < internal.podium() then bars.mentions_to_lead
        else bars.mentions_to_rank
    end as mentions_to_rank
from cells
left join bars using (category)
group by category, feature, bars.mentions_to_lead, bars.mentions_to_rank;
