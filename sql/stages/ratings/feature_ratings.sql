-- The ranking's estimates in stars. Reviews with an own rating, or a guess by the paper's estimators, count at that.
with given as (
    select
        product_id,
        feature,
        count(*) as guesses,
        sum(estimate::decimal(4, 2)) as guessed_total
    from internal.review_estimates
    join internal.counted_reviews using (review_id)
    where own_ratings[feature] is null and internal.in_window(date, $since::date, $until::date)
    group by all
),

sized as (
    select
        own.*,
        greatest(overall.writers, own.writers, own.ratings + coalesce(guesses, 0)) as reviews,
        coalesce(guesses, 0) as guesses,
        coalesce(guessed_total, 0) as guessed_total
    from internal.estimates as own
    join (from internal.estimates where feature = 'overall') as overall using (product_id)
    left join given on given.product_id = own.product_id and given.feature = own.feature
    where own.feature <> 'overall'
),

means as (
    select
        *,
        (
            coalesce(ratings * (1 + 4 * rating_share), 0) + guessed_total
            + (reviews - ratings - guesses) * least(5, greatest(1, 1 + 4 * (score + shrinkage)))
        ) / reviews as mean,
        1.645 * sqrt(16 * (error ** 2 + model_error ** 2) + (guesses / reviews * $guess_error) ** 2) as margin
    from sized
    where reviews > 0
)

select
    product_id,
    feature,
    round(mean, 2) as estimate,
    round(greatest(1, mean - margin), 2) as estimate_low,
    round(least(5, mean + margin), 2) as estimate_high,
    reviews,
    writers as mentions,
    ratings as own_ratings
from means
order by product_id, feature;
