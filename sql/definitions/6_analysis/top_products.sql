create or replace macro top_products(
    feature, n := 10, category := null, min_price := null, max_price := null, price_quartile := null
) as table
with found as (
    select
        rankings.category,
        rankings.rank,
        rankings.product_id,
        chosen.name,
        chosen.brand,
        chosen.price,
        rankings.score,
        rankings.rank_low,
        rankings.rank_high,
        rankings.mentions,
        rankings.is_leader,
        rankings.mentions >= bars.mentions_to_lead as can_lead,
        can_lead and rank() over (partition by rankings.category, can_lead order by rankings.rank) <= internal.podium()
            as is_on_podium
    from rankings
    join internal.products_within(min_price, max_price, price_quartile) as chosen
        on chosen.product_id = rankings.product_id
    join feature_stats as bars on bars.category = rankings.category and bars.feature = rankings.feature
    where rankings.feature = internal.feature_named(feature)
        and chosen.category = coalesce(internal.category_named(category), chosen.category)
)

select * exclude (is_on_podium)
from found
qualify row_number() over (partition by found.category order by is_on_podium desc, rank, product_id) <= n
order by found.category, is_on_podium desc, rank, product_id;
comment on macro table top_products is 'The best n products (10 by default) of each category on a feature, or of one category, within a price range or quartile. Ranks are those of the whole category. The first three rows go to products with the evidence to lead, which can_lead marks. Returns category, rank, product_id, name, brand, price, score, rank_low, rank_high, mentions, is_leader, can_lead.';
