-- Each product's mean verdict, shrunk towards its category's.
with observed as (
    select
        domain,
        category,
        feature,
        product_id,
        votes as n,
        ratings / greatest(mentions, 1) as starred_share,
        -- Verdicts read from text regress to the mean, so they are stretched to the scale of stars.
        starred_share + (1 - starred_share) * $text_stretch as stretch,
        coalesce((
            ratings * rating_share
            + (mentions - ratings) * $usual_share * (1 - $text_stretch)
            + (praise - ratings * rating_share) * $text_stretch
        ) / nullif(votes, 0), 0) as y,
        0 as x,
        stretch ** 2 * internal.pooled_variance(
            sum(squares - praise ** 2 / greatest(votes, 1)) over pool, sum(greatest(mentions - 1, 0)) over pool
        ) as noise
    from cells
    where feature = 'overall'
    window pool as (partition by domain)
)

select
    *,
    y as sample_mean
from internal.fay_herriot('observed', $prior_variance);
