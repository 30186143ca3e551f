create or replace macro head_to_head(product, rival) as table
with pair as (
    select ours.product_id as ours, theirs.product_id as theirs, ours.name as our_name, theirs.name as their_name
    from products as ours, products as theirs
    where ours.product_id = internal.product_named(product) and theirs.product_id = internal.product_named(rival)
        and case
            when ours.product_id = internal.product_named(product) and theirs.product_id = internal.product_named(rival)
                and exists (from misfits where misfits.product_id in (ours.product_id, theirs.product_id))
                then error('One of these two is set aside as a misfit: `reviewdb misfits --keep` brings it back.')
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

shares as (
    select
        nodes.product_id,
        nodes.feature,
        nodes.mentions,
        nodes.mentions >= bars.mentions_to_rank as is_enough,
        (nodes.praise + 1) / (nodes.praise + nodes.complaints + 2) as share,
        nodes.share_error,
        round(nodes.praise / nullif(nodes.praise + nodes.complaints, 0), 6) as praise_share,
        rankings.rank,
        rankings.score
    from nodes
    join pair on nodes.product_id in (pair.ours, pair.theirs)
    join feature_stats as bars on bars.category = nodes.category and bars.feature = nodes.feature
    left join rankings on rankings.product_id = nodes.product_id and rankings.feature = nodes.feature
),

compared as (
    select
        ours.feature,
        pair.our_name,
        pair.their_name,
        case when ours.is_enough and theirs.is_enough
            then internal.chance_above(ours.share - theirs.share, ours.share_error, theirs.share_error)
        end as chance_better,
        ours.rank,
        theirs.rank as rival_rank,
        ours.score,
        theirs.score as rival_score,
        ours.mentions,
        theirs.mentions as rival_mentions,
        coalesce(direct.wins, 0) as direct_wins,
        coalesce(direct.losses, 0) as direct_losses,
        ours.praise_share,
        theirs.praise_share as rival_praise_share
    from pair
    join shares as ours on ours.product_id = pair.ours
    join shares as theirs on theirs.product_id = pair.theirs and theirs.feature = ours.feature
    left join direct on direct.feature = ours.feature
)

select
    feature,
    case
        when chance_better is null then 'not enough said'
        when internal.is_clear(chance_better) then our_name
        when internal.is_clear(1 - chance_better) then their_name
        else 'too close to call'
    end as verdict,
    * exclude (feature, our_name, their_name)
from compared
order by feature <> 'overall', chance_better desc nulls last, feature;
comment on macro table head_to_head is 'Two products of one category, feature by feature. chance_better tests the difference between the shares of praise in their own votes, and the verdict names one when that reaches 0.9. Direct wins and losses are sentences in their own reviews that compare the two. Returns feature, verdict, chance_better, rank, rival_rank, score, rival_score, mentions, rival_mentions, direct_wins, direct_losses, praise_share, rival_praise_share.';
