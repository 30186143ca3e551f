-- The features with enough own ratings for the estimators of Long et al. to learn from.
with rated as (
    select
        domain,
        feature
    from internal.own_feature_ratings
    join internal.domain_reviews using (review_id)
    group by all
    having count(*) >= $fewest_ratings
),

sizes as (
    select
        domain,
        count(*) as reviews
    from internal.domain_reviews
    group by domain
)

select
    domain,
    feature,
    reviews
from rated
join sizes using (domain)
join features using (domain, feature)
order by domain, position;
