create or replace view review_ratings as
with domain_features as (
    select domain, list(feature order by position) as names from features group by domain
),

spread as (
    select
        reviewed.review_id,
        reviewed.product_id,
        reviewed.own_ratings,
        unnest(domain_features.names) as feature,
        unnest(estimates.hundredths) as hundredths,
        unnest(estimates.mentioned) as mentioned
    from internal.review_estimates as estimates
    join internal.domain_reviews as reviewed using (review_id)
    join domain_features using (domain)
    where len(estimates.hundredths) = len(domain_features.names)
)

select review_id, product_id, feature, hundredths / 100 as estimate, mentioned, own_ratings[feature] as own_rating
from spread;
comment on view review_ratings is 'A review''s estimated rating of each feature of its domain, mentioned or not.';
comment on column review_ratings.review_id is 'The review.';
comment on column review_ratings.product_id is 'The reviewed product.';
comment on column review_ratings.feature is 'The feature.';
comment on column review_ratings.estimate is 'The rating from 1 to 5 that its writer is as likely to be above as below. It does not depend on own_rating.';
comment on column review_ratings.mentioned is 'Whether the review speaks of the feature.';
comment on column review_ratings.own_rating is 'The reviewer''s own rating of the feature, if the input has one.';
