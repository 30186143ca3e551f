create or replace view unranked as
with listed as (
    select category, feature from feature_stats
),

reviewed as (
    select distinct product_id from internal.counted_reviews
)

select
    products.category,
    listed.feature,
    products.product_id,
    case
        when reviewed.product_id is null then 'it has no reviews'
        when nodes.product_id is not null then 'no review gives an opinion on this feature'
        when (select coalesce(since, until) from refreshes order by refresh_no desc limit 1) is not null
            then 'no review in the date window gives an opinion in English'
        else 'no review gives an opinion in English'
    end as reason
from products
join listed using (category)
anti join rankings using (category, feature, product_id)
left join nodes using (category, feature, product_id)
left join reviewed using (product_id);
comment on view unranked is 'A product that has no place on a feature, and why. It is not last: nothing is known.';
comment on column unranked.category is 'The category.';
comment on column unranked.feature is 'The feature, or overall.';
comment on column unranked.product_id is 'The product.';
comment on column unranked.reason is 'Why it is not ranked.';
