create or replace macro head_to_head(product, rival) as table
with pair as (
    select ours.product_id as ours, theirs.product_id as theirs, ours.name as our_name, theirs.name as their_name
    from products as ours, products as theirs
    where ours.product_id = internal.product_named(product) and theirs.product_id = internal.product_named(rival)
        and case
            when ours.category = theirs.category then true
            when ours.product_id = internal.product_named(product) and theirs.product_id = internal.product_named(rival)
                then error('Products compete within a category, and these two are in different ones.')
        end
),

direct as (
    select
        edges.feature,
        sum(case when edges.product_id = pair.ours then edges.positive else edges.negative end)::bigint as wins,
        sum(case when edges.product_id = pair.ours then edges.negative else edges.positive end)::bigint as losses
    from edges
    join pair on list_sort([edges.product_id, edges.other_id]) = list_sort([pair.ours, pair.theirs])
    group by edges.feature
),

compared as (
    select
        ours.feature,
        pair.ours as our_id,
        pair.theirs as their_id,
        pair.our_name,
        pair.their_name,
        ours.mentions,
        theirs.mentions as rival_mentions,
        -- The logistic curve stands in for the normal one, which DuckDB lacks; they differ by under 0.01.
        case when ours.mentions > 0 and theirs.mentions > 0 then
            1 / (1 + pow(theirs.strength / ours.strength, 1.702 / sqrt(ours.spread ** 2 + theirs.spread ** 2)))
        end as chance_better
    from pair
    join nodes as ours on ours.product_id = pair.ours
    join nodes as theirs on theirs.product_id = pair.theirs and theirs.feature = ours.feature
)

select
    compared.feature,
    case
        when compared.chance_better is null then 'not enough said'
        when compared.chance_better >= 0.9 then compared.our_name
        when compared.chance_better <= 0.1 then compared.their_name
        else 'too close to call'
    end as verdict,
    compared.chance_better,
    ours.rank,
    theirs.rank as rival_rank,
    ours.score,
    theirs.score as rival_score,
    compared.mentions,
    compared.rival_mentions,
    coalesce(direct.wins, 0) as direct_wins,
    coalesce(direct.losses, 0) as direct_losses
from compared
left join rankings as ours on ours.product_id = compared.our_id and ours.feature = compared.feature
left join rankings as theirs on theirs.product_id = compared.their_id and theirs.feature = compared.feature
left join direct on direct.feature = compared.feature
order by compared.feature <> 'overall', compared.chance_better desc nulls last, compared.feature;
comment on macro table head_to_head is 'Two products of one category, feature by feature. The verdict names one only when the chance that it is better reaches 0.9. Direct wins and losses are sentences in their own reviews that compare the two. Returns feature, verdict, chance_better, rank, rival_rank, score, rival_score, mentions, rival_mentions, direct_wins, direct_losses.';
