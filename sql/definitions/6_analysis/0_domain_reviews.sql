-- Each review that may vote, with the domain that it is read in.
create or replace view internal.domain_reviews as
select
    counted.*,
    products.category,
    category_domains.domain
from internal.counted_reviews as counted
join products using (product_id)
join category_domains using (category)
where not counted.is_copy;

-- A reviewer's own rating of a feature of the review's domain.
create or replace view internal.own_feature_ratings as
with entries as (
    select
        review_id,
        product_id,
        domain,
        unnest(map_keys(own_ratings)) as feature,
        unnest(map_values(own_ratings)) as own_rating
    from internal.domain_reviews
    where own_ratings is not null
)

select entries.* exclude (domain)
from entries
semi join features using (domain, feature)
where own_rating is not null;

-- The features that are about a product's seller, and so count for no other.
create or replace view internal.seller_features as
select
    product_id,
    feature
from products
join category_domains using (category)
join features using (domain)
where about = 'seller';
