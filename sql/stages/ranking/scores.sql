-- Reviewers' own ratings of a feature first calibrate its scores across the category, by a ridge regression of the
-- gap on the score. Then each product's score moves towards its own mean rating, by their precisions.
with rated as (
    select
        text_estimates.*,
        writers,
        ratings,
        rating_share,
        internal.pooled_variance(
            sum(rating_squares - ratings * rating_share ** 2) over graph, sum(greatest(ratings - 1, 0)) over graph
        ) as noise
    from text_estimates
    join cells using (product_id, feature)
    window graph as (partition by text_estimates.category, feature)
),

gaps as (
    select
        *,
        rating_share - score - shrinkage as gap,
        ratings / (noise + ratings * $model_error ** 2) as precision,
        score - coalesce(sum(precision * score) over graph / nullif(sum(precision) over graph, 0), 0) as lead
    from rated
    window graph as (partition by category, feature)
),

calibrated as (
    select
        *,
        score
        + sum(precision * gap) over graph / (sum(precision) over graph + 1 / $prior_variance)
        + lead * sum(precision * lead * gap) over graph / (sum(precision * lead ** 2) over graph + 4) as text_score,
        ratings / (ratings + noise / (variance + $model_error ** 2)) as credibility
    from gaps
    window graph as (partition by category, feature)
)

select
    product_id,
    feature,
    round(text_score + coalesce(credibility * (rating_share - text_score), 0), 6) as score,
    -- The same reviewers wrote and rated, so the two standard errors add.
    round((1 - credibility) * sqrt(variance) + credibility * sqrt(noise / greatest(ratings, 1)), 6) as error,
    round((1 - credibility) * $model_error, 6) as model_error,
    round((1 - credibility) * silent_gap, 6) as silent_gap,
    round(text_score, 6) as text_score,
    round((1 - credibility) * shrinkage, 6) as shrinkage,
    writers,
    ratings,
    round(rating_share, 6) as rating_share
from calibrated
union all by name
select
    product_id,
    feature,
    round(estimate, 6) as score,
    round(sqrt(variance), 6) as error,
    round(estimate, 6) as text_score,
    n as writers
from overall_estimates;
