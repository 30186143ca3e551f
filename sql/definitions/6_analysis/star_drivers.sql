create or replace macro star_drivers(category := null, product := null) as table
with chosen as (
    select
        products.category as category_name,
        moments.*
    from internal.star_moments as moments
    join products on products.product_id = moments.product_id
    where products.category = coalesce(internal.category_named(category), products.category)
        and moments.product_id = coalesce(internal.product_named(product), moments.product_id)
        and (product is not null or moments.product_id not in (select misfits.product_id from misfits))
),

pooled as (
    select
        category_name,
        feature,
        count(*) as products,
        sum(columns(* exclude (category_name, feature, product_id)))
    from chosen
    group by category_name, feature
),

-- A regression of stars on the vote, with an intercept for each product and the tone of the rest held fixed.
partial as (
    select
        own.*,
        own.complaints / overall.mentions as complaint_rate,
        own.share_share - coalesce(own.share_rest ** 2 / nullif(own.rest_rest, 0), 0) as share_squares,
        own.stars_stars - coalesce(own.rest_stars ** 2 / nullif(own.rest_rest, 0), 0) as stars_squares,
        own.share_stars - coalesce(own.share_rest * own.rest_stars / nullif(own.rest_rest, 0), 0) as cross_product,
        own.mentions - own.products - 2 as freedom
    from pooled as own
    join pooled as overall on overall.category_name = own.category_name and overall.feature = 'overall'
    where own.feature <> 'overall'
)

select
    category_name as category,
    feature,
    cross_product / share_squares as stars_gap,
    1.645 * sqrt(greatest(stars_squares / share_squares - stars_gap ** 2, 0) / freedom) as margin,
    complaint_rate,
    stars_gap * complaint_rate as stars_lost,
    mentions::bigint as mentions
from partial
where freedom >= 7 and share_squares > 0.01
order by 1, stars_lost desc, feature;
comment on macro table star_drivers is 'Which features move the stars most, in each category or for one product, over all dates. stars_gap is the difference between a review that praises the feature and one that complains of it, for the same product and the same tone on other features; margin is half its 90% interval. stars_lost is that gap times the share of all starred reviews that complain. It is an association, and needs ten mentions of one product, or more of several. Returns category, feature, stars_gap, margin, complaint_rate, stars_lost, mentions.';
