-- Each review with the domain that it is read in.
create or replace view internal.domain_reviews as
select counted.*, products.category, category_domains.domain
from internal.counted_reviews as counted
join products using (product_id)
join category_domains using (category);

-- A reviewer's own rating of a feature of the review's domain.
create or replace view internal.own_feature_ratings as
with entries as (
    select
        review_id,
        product_id,
        domain,
        text_no,
        unnest(map_keys(own_ratings)) as feature,
        unnest(map_values(own_ratings)) as own_rating
    from internal.domain_reviews
)

select entries.* from entries semi join features using (domain, feature) where own_rating is not null;
