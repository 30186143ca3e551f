-- A review's opinions of each feature, in whole percents of confidence so that the order of a sum cannot change it.
with polar as (
    select
        review_id,
        product_id,
        feature,
        polarity,
        round(100 * confidence)::integer as percent
    from opinions
    semi join new_voters using (review_id)
    where polarity <> 0
),

sums as (
    select
        review_id,
        product_id,
        feature,
        sum(if(polarity > 0, percent, 0))::integer as praise,
        sum(percent)::integer as total,
        max(percent) as surest
    from polar
    where percent > 0
    group by all
)

select
    sums.*,
    seller_features.feature is not null as is_about_seller
from sums
left join internal.seller_features using (product_id, feature);
