delete from feature_ratings;

insert into feature_ratings by name
with sums as (
    select
        product_id,
        feature,
        max(bias) as bias,
        sum(reviews) as reviews,
        sum(mentions) as mentions,
        sum(own_ratings) as own_ratings,
        sum(total)::double as total,
        sum(squares)::double as squares,
        sum(doubt)::double as doubt,
        sum(surprise)::double as surprise
    from rating_sums
    group by all
    having sum(reviews) > 0
),

-- The estimator can be off for a whole product, by about `bias`. The product's own ratings show by how much.
corrected as (
    select
        *,
        1 - own_ratings / reviews as estimated_share,
        surprise / (own_ratings + $review_variance / bias ^ 2) as correction,
        1 / (1 / bias ^ 2 + own_ratings / $review_variance) as bias_variance,
        -- Two made-up reviews a star from the mean keep a few reviews that agree from looking certain.
        (squares - total ^ 2 / reviews + doubt + 2) / (reviews + 1) as rating_variance
    from sums
),

estimates as (
    select
        *,
        least(5, greatest(1, total / reviews + estimated_share * correction)) as mean,
        1.645 * sqrt(rating_variance / reviews + estimated_share ^ 2 * bias_variance) as margin
    from corrected
)

select
    product_id,
    feature,
    round(mean, 2) as estimate,
    round(greatest(1, mean - margin), 2) as estimate_low,
    round(least(5, mean + margin), 2) as estimate_high,
    reviews,
    mentions,
    own_ratings
from estimates;

drop table rating_sums;
drop table if exists ratings_given;
drop table if exists opinions_to_rate;
drop table if exists reviews_to_rate;
