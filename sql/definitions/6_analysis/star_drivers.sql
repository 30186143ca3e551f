create or replace macro star_drivers(category := null) as table
with starred as (
    select
        counted.review_id,
        products.category as category_name,
        counted.rating - avg(counted.rating) over (partition by counted.product_id) as stars,
        count(*) over (partition by products.category) as starred_reviews
    from internal.counted_reviews as counted
    join products on products.product_id = counted.product_id
    where counted.rating is not null and products.category = coalesce(internal.category_named(category), products.category)
),

said as (
    select votes.review_id, votes.feature, votes.text_share from votes
    where votes.feature <> 'overall' and votes.text_share is not null
),

totals as (
    select said.review_id, sum(said.text_share - 0.5) as tone from said group by said.review_id
),

-- `rest` is the review's tone on its other features. Holding it fixed keeps general goodwill from being credited to this one.
observations as (
    select starred.*, said.feature, said.text_share as share, round(totals.tone - (said.text_share - 0.5), 6) as rest
    from said
    join totals using (review_id)
    join starred using (review_id)
),

moments as (
    select
        category_name,
        feature,
        count(*) as mentions,
        sum(1 - share) / any_value(starred_reviews) as complaint_rate,
        nullif(var_pop(rest), 0) as rest_variance,
        var_pop(share) - coalesce(covar_pop(share, rest) ** 2 / rest_variance, 0) as share_variance,
        var_pop(stars) - coalesce(covar_pop(stars, rest) ** 2 / rest_variance, 0) as stars_variance,
        covar_pop(share, stars) - coalesce(covar_pop(share, rest) * covar_pop(stars, rest) / rest_variance, 0) as covariance
    from observations
    group by category_name, feature
)

select
    category_name as category,
    feature,
    covariance / share_variance as stars_gap,
    1.645 * sqrt(greatest(stars_variance / share_variance - stars_gap ** 2, 0) / (mentions - 3)) as margin,
    complaint_rate,
    stars_gap * complaint_rate as stars_lost,
    mentions
from moments
where mentions >= 10 and share_variance > 1e-9
order by 1, stars_lost desc, feature;
comment on macro table star_drivers is 'Which features move the stars most, over all dates. stars_gap is the difference between a review that praises the feature and one that complains of it, for the same product and the same tone on other features; margin is half its 90% interval. stars_lost is that gap times the share of all reviews that complain. It is an association, and needs ten mentions. Returns category, feature, stars_gap, margin, complaint_rate, stars_lost, mentions.';
