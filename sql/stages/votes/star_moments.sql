-- Sums of squares and products, centred within a product and feature, of a vote (share), the review's tone on its
-- other features (rest) and its stars. They add up across products, which is all that star_drivers has to do.
with said as (
    select
        review_id,
        product_id,
        feature,
        text_share as share,
        if(seller_features.feature is null, round(1000 * text_share)::integer - 500, 0) as lean
    from votes
    left join internal.seller_features using (product_id, feature)
    where feature <> 'overall' and text_share is not null
),

starred as (
    select
        review_id,
        rating as stars
    from internal.counted_reviews
    where rating is not null
),

tones as (
    select
        review_id,
        sum(lean) as tone
    from said
    group by review_id
),

observations as (
    select
        product_id,
        feature,
        share,
        (tone - lean) / 1000 as rest,
        stars
    from said
    join (from starred join tones using (review_id)) using (review_id)
)

select
    product_id,
    feature,
    count(*) as mentions,
    round(sum(1 - share), 5) as complaints,
    round(count(*) * var_pop(share), 5) as share_share,
    round(count(*) * var_pop(rest), 5) as rest_rest,
    round(count(*) * var_pop(stars), 5) as stars_stars,
    round(count(*) * covar_pop(share, rest), 5) as share_rest,
    round(count(*) * covar_pop(share, stars), 5) as share_stars,
    round(count(*) * covar_pop(rest, stars), 5) as rest_stars
from observations
group by all
union all by name
select
    product_id,
    'overall' as feature,
    count(rating) as mentions
from internal.counted_reviews
where not is_copy
group by all;
