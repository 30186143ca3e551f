-- The nodes, with the wins and losses that they have before any comparison.
-- No corpus can show what its silent reviewers think, so these weights were chosen against the feature ratings of two
-- that can, hotels and cars. They fade to nothing in a corpus with no halo.
with settings as (
    select
        0.2 as full_halo,
        3.0 as silent_weight,
        1.3 as overruling,
        2.0 as standing_weight,
        1.0 as others_weight,
        0.5 as mention_weight,
        3.5 as leaning_weight
),

contested as (
    select category, feature, product_id, sum(contests) as contests
    from (select category, feature, unnest([product_id, other_id]) as product_id, wins + losses as contests from ranked_edges)
    group by all
),

-- Most reviews are silent on a feature, and those that speak are the delighted and the angry. Where there is a halo,
-- the silent are evidence too. These are the clues to what they think.
silences as (
    select
        starting_points.*,
        settings.*,
        case when $overall then 0 else least(1, coalesce(halo, 0) / full_halo) end as trust,
        coalesce(sum(voters) over graph / nullif(sum(reviews) over graph, 0), 0) as mention_rate,
        sum(slope * precision * lead * lead) over whole_domain / nullif(sum(precision * lead * lead) over whole_domain, 0)
            as common_slope,
        -- A standing is the sum of its parts: if the other features fall short of it, this one makes up for them.
        (sum(praise - votes * start) over product - (praise - votes * start))
            / (sum(votes * start * (1 - start)) over product - votes * start * (1 - start) + 10) as others_excess,
        -- Owners who like a feature bring it up.
        ln((praise + 5) / (reviews * mention_rate * start + 5)) as extra_praise,
        coalesce(leaning, 0) as leaning
    from starting_points
    cross join settings
    left join halos using (domain)
    left join leanings using (product_id, feature)
    window graph as (partition by category, feature), whole_domain as (partition by domain), product as (partition by product_id)
),

-- Those who spoke can overrule the rest: the further they are from the start, the less the silent count.
weighed as (
    select
        silences.*,
        (praise + shrinkage * start) / (votes + shrinkage) as spoken_share,
        internal.log_odds(spoken_share) - internal.log_odds(start) as surprise,
        silent_weight * trust * mention_rate * (reviews - voters) / (1 + (surprise / overruling) ** 2) as silent_votes,
        shrinkage + silent_votes as prior_votes,
        slope + trust * (standing_weight * coalesce(common_slope, 1) - slope) as steepness,
        trust * (mention_weight * extra_praise - others_weight * others_excess + leaning_weight * leaning) as clues,
        least(0.995, greatest(0.005, internal.share_of(internal.log_odds(start) + (steepness - slope) * lead + clues)))
            as prior_share,
        (votes + shrinkage) * spoken_share * (1 - spoken_share) / noise + coalesce(contests, 0) / 4 as certainty
    from silences
    left join contested using (category, feature, product_id)
)

select
    category,
    feature,
    product_id,
    coalesce(counted.positive, 0) as positive,
    coalesce(counted.negative, 0) as negative,
    reviews,
    mentions,
    praise,
    round(votes - praise, 6) as complaints,
    round(prior_votes * prior_share, 6) as prior_praise,
    round(prior_votes * (1 - prior_share), 6) as prior_complaints,
    -- Doubt about those who spoke, about the standing that it started from, and about whether the silent agree.
    round(sqrt(
        1 / certainty
        + (prior_votes / (votes + prior_votes)) ** 2 * (
            (steepness * standing_spread) ** 2
            + trust * (surprise ** 2 + clues ** 2 + unexplained / (start * (1 - start)))
        )
    ), 6) as spread
from weighed
left join ranked_sentences as counted using (category, feature, product_id);
