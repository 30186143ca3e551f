-- Each comparison from the side of each product in it, and of the report's brand. All of them count for overall too.
with sides as (
    select review_id, sentence_no, feature, confidence, span_start, span_end, 'win' as kind,
        winner_id as product_id, loser_id as rival_id
    from comparisons
    union all
    select review_id, sentence_no, feature, confidence, span_start, span_end, 'loss', loser_id, winner_id
    from comparisons
),

brand_sides as (
    select * exclude (winner_brand, loser_brand), 'win' as kind, winner_brand as brand, loser_brand as rival
    from brand_comparisons
    union all
    select * exclude (winner_brand, loser_brand), 'loss', loser_brand, winner_brand
    from brand_comparisons
),

product_sides as (
    select sides.* exclude (product_id, rival_id), own.category, own.product_no, rivals.product_no as rival_no,
        rivals.name as rival
    from sides
    join report_products as own using (product_id)
    join report_products as rivals on rivals.product_id = rival_id
    -- A product's own reviewers, on a brand whose model they don't name.
    union all by name
    select brand_sides.* exclude (product_id, brand), category, product_no, 0 as rival_no
    from brand_sides
    join report_products using (product_id, brand)
    anti join comparisons using (review_id, sentence_no)
    -- The brand has the number 0.
    union all by name
    select brand_sides.* exclude (product_id, brand), category, 0 as product_no, 0 as rival_no
    from brand_sides
    join report_products using (product_id)
    where brand_sides.brand = $brand::varchar
),

topics as (
    select topic_no, category, feature, product_no from report_cells
    union all
    select topic_no, category, feature, 0 from report_features
),

counted as (
    select * replace (unnest(list_distinct([feature, 'overall'])) as feature) from product_sides
)

select
    topic_no,
    product_no,
    review_no,
    text_no,
    sentence_no,
    kind,
    rival_no,
    internal.shortened(rival, 120) as rival,
    max(confidence) as confidence,
    min(span_start) as span_start,
    arg_min(span_end, (span_start, span_end)) as span_end
from counted
join topics using (category, feature, product_no)
join report_reviews using (review_id)
group by all
