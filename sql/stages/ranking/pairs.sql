-- The comparisons of each pair of products on each feature.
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
    from ranked_comparisons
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
        (max(percent) / 100 * sum(if(won, percent, 0)) / greatest(sum(percent), 1))::decimal(9, 4) as wins,
        (max(percent) / 100)::decimal(9, 4) - wins as losses
    from sided
    group by category, feature, review_id, product_id, other_id, is_owner
),

-- Owners favour what they bought, so their wins and losses are weighted to an even total.
-- Ten pseudo-ballots of each kind keep a handful of comparisons from being taken for a bias.
bias as (
    select
        category,
        (sum(wins) + 10) / (sum(wins + losses) + 20) as owner_wins
    from ballots
    where is_owner and feature = 'overall'
    group by category
)

select
    category,
    feature,
    product_id,
    other_id,
    sum(positive)::bigint as positive,
    sum(negative)::bigint as negative,
    sum((wins / if(is_owner, 2 * coalesce(owner_wins, 0.5), 1))::decimal(12, 6))::double as wins,
    sum((losses / if(is_owner, 2 - 2 * coalesce(owner_wins, 0.5), 1))::decimal(12, 6))::double as losses
from ballots
left join bias using (category)
group by all;
