-- A product counts by its evidence up to a point, so that neither a best seller nor a stray review speaks for a brand.
create or replace view internal.brand_standings as
select
    rankings.category,
    rankings.feature,
    products.brand,
    round(weighted_avg(rankings.score, rankings.mentions / (rankings.mentions + 10)), 6) as score,
    sum(rankings.mentions / (rankings.mentions + 10)) as weight,
    count(*) as products,
    sum(rankings.mentions)::bigint as mentions,
    first(products.name order by rankings.rank, products.name) as best_product,
    min(rankings.rank) as best_rank,
    -- A brand with too little evidence to lead comes after the others. Products with no brand have one row, and no rank.
    sum(rankings.mentions) >= any_value(bars.mentions_to_lead) as can_lead,
    case when products.brand is not null then rank() over (
        partition by rankings.category, rankings.feature
        order by products.brand is null, can_lead desc,
            round(weighted_avg(rankings.score, rankings.mentions / (rankings.mentions + 10)), 6) desc
    ) end as rank,
    count(products.brand) over (partition by rankings.category, rankings.feature) as brands
from rankings
join products using (category, product_id)
join feature_stats as bars using (category, feature)
group by rankings.category, rankings.feature, products.brand;
