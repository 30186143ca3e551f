create or replace macro strengths(product) as table
with asked as (
    select internal.product_named(product) as product_id
)

from (
    select standings.* exclude (category, product_id)
    from standings
    where standings.product_id = (select asked.product_id from asked)
    union all by name
    select unranked.feature, 'unranked' as verdict, unranked.mentions
    from unranked
    where unranked.product_id = (select asked.product_id from asked)
)
select feature, verdict, rank, ranked_products, rank_low, rank_high, score, median_score, mentions
order by score - median_score desc nulls last, feature;
comment on macro table strengths is 'A product''s strengths and weaknesses against its category, best first. The verdict is that of standings, or unranked. Returns feature, verdict, rank, ranked_products, rank_low, rank_high, score, median_score, mentions.';
