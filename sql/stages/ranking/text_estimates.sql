-- The score is a weighted mean of a product's own evidence and its overall standing, which stands in for its silent
-- reviewers and has weight silent_weight * halo. A feature with trained weights combines the same terms by those.
with blended as (
    select
        own.domain,
        own.category,
        own.feature,
        product_id,
        own.halo,
        overall.starred_share,
        least(1, coalesce(scored_reviews / nullif(overall.n, 0), 0)) as scored_share,
        [1, overall.estimate, own.estimate] || wording as terms,
        $silent_weight * own.halo / (1 + $silent_weight * own.halo) as overall_weight,
        overall_weight * overall.estimate + (1 - overall_weight) * own.estimate as score,
        (overall_weight + (1 - overall_weight) * (1 - own.reliability) * own.slope) ** 2 * overall.variance
        + (1 - overall_weight) ** 2 * own.variance as variance,
        -- What the score would gain if the silent reviewers agreed with those who spoke.
        overall_weight * own.reliability * own.residual as silent_gap,
        -- What shrinking the overall standing took from the score. Ratings describe the reviews, so they add it back.
        if(overall.n > 0, overall_weight * (overall.sample_mean - overall.estimate), 0) as shrinkage
    from feature_estimates as own
    join overall_estimates as overall using (product_id)
    left join wordings using (product_id)
),

trained as (
    select
        product_id,
        feature,
        sum(if(with_stars, starred_share, 1 - starred_share) * list_dot_product(weights, terms)) as trained_score
    from blended
    join trained_weights using (domain, feature)
    where scored_share > 0
    group by all
)

select
    * exclude (starred_share, scored_share, overall_weight, score, trained_score),
    score + coalesce(scored_share * (trained_score - score), 0) as score
from blended
left join trained using (product_id, feature);
