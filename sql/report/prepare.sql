-- The tables that every page draws on, for one category or for all, within the latest refresh's date window.
create or replace temp macro shortened(text, most) as
    case when length(text) > most then left(text, most - 1) || '…' else text end;

-- Safe as a file name on any system. The hash keeps apart keys that differ only in case, script or punctuation.
create or replace temp macro slug_of(name, key) as
    trim(left(regexp_replace(lower(strip_accents(name)), '[^a-z0-9]+', '-', 'g'), 40), '-')
        .concat('-', left(md5(key), 10)).ltrim('-');

create or replace temp type report_kind as enum ('praise', 'complaint', 'win', 'loss');

create or replace temp table report_refresh as
from refreshes order by refresh_no desc limit 1;

create or replace temp table report_reviews as
select
    row_number() over (order by counted.review_id)::integer as review_no,
    counted.review_id,
    counted.product_id,
    counted.text_no,
    counted.rating,
    counted.date,
    counted.source,
    nullif(concat_ws(' · ', printf('%.2g★', counted.rating), strftime(counted.date, '%b %Y')), '') as byline
from internal.counted_reviews as counted
join products using (product_id)
join report_refresh on (since is null or counted.date >= since) and (until is null or counted.date <= until)
where products.category = coalesce($category::varchar, products.category);

create or replace temp table report_products as
with reviewed as (
    select product_id, count(*) as reviews, avg(rating) as stars, min(date) as first_date, max(date) as last_date
    from report_reviews
    group by product_id
)

select
    row_number() over (order by category, product_id)::integer as product_no,
    product_id,
    -- A bare number would be taken for one of the figures beside it.
    shortened(case when regexp_full_match(name, '[0-9]+') and name = product_id then 'Product ' || name else name end, 120)
        as name,
    brand,
    category,
    price,
    -- Only a product with some evidence has a page.
    case when reviews > 0 or product_id in (select product_id from nodes) then slug_of(products.name, product_id) end as slug,
    coalesce(reviews, 0) as reviews,
    stars,
    first_date,
    last_date
from products
left join reviewed using (product_id)
where category = coalesce($category::varchar, category);

create or replace temp table report_features as
select
    category,
    feature,
    case when feature = 'overall' then 'Overall' else shortened(coalesce(label, feature), 60) end as label,
    shortened(description, 300) as description,
    case when regexp_full_match(feature, '[a-z0-9_]{1,40}') then feature else slug_of(feature, feature) end as anchor,
    coalesce(position, 0) as position
from feature_stats
left join category_domains using (category)
left join features using (domain, feature)
semi join report_products using (category);

-- A product on a feature, ranked or not.
create or replace temp table report_cells as
select
    row_number() over (order by product_no, position, feature)::integer as cell_no,
    product_no,
    product_id,
    report_products.name,
    report_products.brand,
    report_products.price,
    report_products.slug,
    category,
    feature,
    report_features.label,
    report_features.anchor,
    report_features.position,
    standings.rank,
    standings.rank_low,
    standings.rank_high,
    standings.ranked_products,
    -- How far it stands out from its category, with more weight where more is said.
    (standings.score - standings.median_score) * sqrt(standings.mentions) as lead,
    standings.verdict,
    nodes.score,
    coalesce(nodes.mentions, 0) as mentions,
    coalesce(nodes.positive, 0) as positive,
    coalesce(nodes.negative, 0) as negative,
    paper_rankings.rank as paper_rank,
    feature_ratings.estimate,
    feature_ratings.estimate_low,
    feature_ratings.estimate_high,
    unranked.reason
from report_products
join report_features using (category)
left join nodes using (category, feature, product_id)
left join standings using (category, feature, product_id)
left join paper_rankings using (category, feature, product_id)
left join feature_ratings using (product_id, feature)
left join unranked using (category, feature, product_id)
where report_products.slug is not null
order by cell_no;

-- Each comparison from both products' sides. As in the ranking, one on any feature also counts for overall.
create or replace temp table report_contests as
with contests as (
    select
        review_no,
        text_no,
        sentence_no,
        case when grouping(feature) = 1 then 'overall' else feature end as feature,
        winner_id,
        loser_id,
        max(confidence) as confidence,
        min(span_start) as span_start,
        arg_min(span_end, (span_start, span_end)) as span_end
    from comparisons
    join report_reviews using (review_id)
    group by grouping sets (
        (review_no, text_no, sentence_no, winner_id, loser_id, feature),
        (review_no, text_no, sentence_no, winner_id, loser_id)
    )
    having comparisons.feature is distinct from 'overall'
),

sides as (
    select *, 'win'::report_kind as kind, winner_id as product_id, loser_id as rival_id from contests
    union all
    select *, 'loss'::report_kind, loser_id, winner_id from contests
)

select sides.* exclude (winner_id, loser_id, product_id, rival_id), cell_no, product_no, rivals.rival_no
from sides
join report_cells using (product_id, feature)
join (select product_id as rival_id, product_no as rival_no from report_products) as rivals using (rival_id);
