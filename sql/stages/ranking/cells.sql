-- A row for each feature of each product that has a vote or a comparison.
with known as (
    select product_id from tallies
    union
    select unnest([product_id, other_id]) from pairs
),

listed as (
    select domain, feature, about from features
    union all
    select distinct domain, 'overall', 'product' from category_domains
)

select
    domain,
    category,
    feature,
    product_id,
    about,
    coalesce(columns(tallies.* exclude (product_id, feature)), 0)
from known
join products using (product_id)
join category_domains using (category)
join listed using (domain)
left join tallies using (product_id, feature);
