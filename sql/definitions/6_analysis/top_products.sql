create or replace macro top_products(
    feature, n := 10, category := null, min_price := null, max_price := null, price_quartile := null
) as table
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
    rankings.is_leader
from rankings
join internal.products_within(min_price, max_price, price_quartile) as chosen
    on chosen.product_id = rankings.product_id
where rankings.feature = internal.feature_named(feature)
    and chosen.category = coalesce(internal.category_named(category), chosen.category)
qualify row_number() over (partition by rankings.category order by rankings.rank, rankings.product_id) <= n
order by rankings.category, rankings.rank, rankings.product_id;
comment on macro table top_products is 'The best n products (10 by default) of each category on a feature, or of one category, within a price range or quartile. Ranks are those of the whole category. Returns category, rank, product_id, name, brand, price, score, rank_low, rank_high, mentions, is_leader.';
