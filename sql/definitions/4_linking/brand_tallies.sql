create or replace view brand_tallies as
with sides as (
    select review_id, product_id, feature, winner_brand as brand, loser_brand as rival_brand, true as is_win
    from brand_comparisons
    union all
    select review_id, product_id, feature, loser_brand, winner_brand, false
    from brand_comparisons
)

select
    products.category,
    sides.brand,
    sides.rival_brand,
    sides.feature,
    count(distinct sides.review_id) filter (sides.is_win) as wins,
    count(distinct sides.review_id) filter (not sides.is_win) as losses
from sides
join products using (product_id)
group by all
order by products.category, sides.brand, wins + losses desc, sides.rival_brand, sides.feature;

comment on view brand_tallies is
    'How often reviewers put a brand above and below another, on one feature. Each pair appears both ways round.';
comment on column brand_tallies.category is 'The category of the reviews.';
comment on column brand_tallies.brand is 'A brand.';
comment on column brand_tallies.rival_brand is 'The brand that it is compared with.';
comment on column brand_tallies.feature is 'The feature compared, or overall.';
comment on column brand_tallies.wins is 'Reviews that put the brand above its rival.';
comment on column brand_tallies.losses is 'Reviews that put it below.';
