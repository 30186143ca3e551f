create or replace macro brand_vs_rivals(brand, category := null) as table
with asked as (
    select internal.choice('brand', brand::varchar, known.names) as name
    from (select list(distinct products.brand) as names from products where products.brand is not null) as known
),

brands as (
    select
        standing.* rename (category as category_name, brand as brand_name),
        standing.brand is not distinct from (select asked.name from asked) as is_ours
    from internal.brand_standings as standing
    where standing.category = coalesce(internal.category_named(category), standing.category)
),

rivals as (
    select
        category_name,
        feature,
        round(weighted_avg(score, weight), 6) as rivals_score,
        first(brand_name order by rank, brand_name) filter (rank is not null) as best_rival,
        first(score order by rank, brand_name) filter (rank is not null) as best_rival_score
    from brands
    where not is_ours
    group by category_name, feature
),

-- A sentence counts once for each feature that it compares, and once for overall.
direct as (
    select
        products.category as category_name,
        listed.feature,
        count(distinct (compared.review_id, compared.sentence_no)) filter (compared.winner_brand = asked.name) as wins,
        count(distinct (compared.review_id, compared.sentence_no)) filter (compared.loser_brand = asked.name) as losses
    from brand_comparisons as compared
    join asked on asked.name in (compared.winner_brand, compared.loser_brand)
    join products on products.product_id = compared.product_id
    anti join misfits on misfits.product_id = compared.product_id
    join internal.ranked_reviews as counted on counted.review_id = compared.review_id
    cross join unnest([compared.feature, 'overall']) as listed (feature)
    group by 1, 2
)

select
    category_name as category,
    feature,
    rank as brand_rank,
    brands,
    score,
    rivals_score,
    round(score - rivals_score, 6) as advantage,
    best_rival,
    products,
    mentions,
    best_product,
    best_rank,
    coalesce(wins, 0) as direct_wins,
    coalesce(losses, 0) as direct_losses,
    best_rival_score,
    round(score - best_rival_score, 6) as gap
from brands
left join rivals using (category_name, feature)
left join direct using (category_name, feature)
where is_ours
order by 1, advantage desc nulls last, feature;
comment on macro table brand_vs_rivals is 'A brand against its competitors, feature by feature. A brand''s score is the mean of its ranked products'' scores, each weighted by mentions / (mentions + 10). advantage is its lead over all rival products, and gap its lead over the best rival brand. Direct wins and losses are sentences that compare it with another brand. Returns category, feature, brand_rank, brands, score, rivals_score, advantage, best_rival, products, mentions, best_product, best_rank, direct_wins, direct_losses, best_rival_score, gap.';
