-- Each product's own evidence on a feature, shrunk towards a regression on its overall standing.
with exposures as (
    -- Products whose reviews say more of everything are expected to say more of each feature. Stars alone say nothing.
    select
        *,
        sum(if(feature = 'overall', writers, 0)) over (partition by product_id) as reviews,
        sum(if(about = 'seller', 0, text_votes)) over (partition by product_id) as exposure
    from cells
),

expectations as (
    select
        *,
        coalesce(exposure * sum(text_votes) over graph / nullif(sum(exposure) over graph, 0), 0) as expected_votes,
        (sum(text_praise) over pool + 1) / (sum(text_votes) over pool + 2) as usual_share,
        sum(writers) over pool / greatest(sum(reviews) over pool, sum(writers) over pool, 1) as mention_rate,
        internal.pooled_variance(
            sum(text_squares - text_praise ** 2 / greatest(text_votes, 1e-9)) over pool,
            sum(greatest(writers - 1, 0)) over pool
        ) as vote_variance
    from exposures
    join (select product_id, estimate as overall from overall_estimates) using (product_id)
    where feature <> 'overall'
    window graph as (partition by category, feature), pool as (partition by domain, feature)
),

-- y is 1/2 + (praise - complaints) / 2n, with n the votes expected: the share of praise if as many came as expected.
-- A vote that fails to come is thus a draw, and extra votes count, up to a limit.
observed as (
    select
        domain,
        category,
        feature,
        product_id,
        greatest(expected_votes, text_votes / $most_attention) as n,
        0.5 + coalesce((text_praise - text_votes / 2) / nullif(n, 0), 0) as y,
        overall as x,
        vote_variance + (usual_share - 0.5) ** 2 * (1 - mention_rate) as noise
    from expectations
)

from internal.fay_herriot('observed', $prior_variance);
