create or replace temp table ranked_edges as
with sided as (
    select
        category,
        feature,
        review_id,
        product_id in (winner_id, loser_id) as is_owner,
        if(product_id = loser_id, loser_id, winner_id) as product_id,
        if(product_id = loser_id, winner_id, loser_id) as other_id,
        product_id <> loser_id as won,
        round(100 * confidence)::integer as percent
    from ranked_contests
),

-- A review has one vote on a pair, however often it repeats itself.
ballots as (
    select
        category,
        feature,
        product_id,
        other_id,
        is_owner,
        count(*) filter (is_owner and won) as positive,
        count(*) filter (is_owner and not won) as negative,
        (max(percent) / 100 * coalesce(sum(percent) filter (won), 0) / greatest(sum(percent), 1))::decimal(9, 4) as wins,
        (max(percent) / 100)::decimal(9, 4) - wins as losses
    from sided
    group by category, feature, review_id, product_id, other_id, is_owner
),

-- Owners favour what they bought. Weighting their wins and losses to an even total takes that out.
-- The ten imagined ballots of each kind keep a handful of comparisons from being taken for a bias.
bias as (
    select category, (sum(wins) + 10) / (sum(wins + losses) + 20) as owner_wins
    from ballots
    where is_owner and feature = 'overall'
    group by category
),

appearances as (
    select feature, product_id, count(*) as ballots
    from (select feature, unnest([product_id, other_id]) as product_id from ballots)
    group by all
),

-- A ballot is all or nothing, where an overall vote is a finely graded verdict, so there it is worth less.
-- And a famous product is everyone's foil: its hundredth comparison says less than its first.
weighed as (
    select
        ballots.*,
        if(ballots.feature = 'overall', 0.15, 0.7) / sqrt(1 + greatest(ours.ballots, theirs.ballots) / 5) as worth
    from ballots
    join appearances as ours using (feature, product_id)
    join appearances as theirs on theirs.feature = ballots.feature and theirs.product_id = ballots.other_id
)

select
    category,
    feature,
    product_id,
    other_id,
    sum(positive)::bigint as positive,
    sum(negative)::bigint as negative,
    sum((worth * if(is_owner, wins / (2 * owner_wins), wins))::decimal(12, 6))::double as wins,
    sum((worth * if(is_owner, losses / (2 * (1 - owner_wins)), losses))::decimal(12, 6))::double as losses
from weighed
left join bias using (category)
group by all;

from ranked_edges;
