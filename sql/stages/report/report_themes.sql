-- The themes that some product in the report has, with their reviews in the date window.
with counts as (
    select theme_id, count(distinct review_id) as reviews, count(distinct product_id) as products
    from theme_mentions
    semi join report_reviews using (review_id)
    anti join misfits using (product_id)
    group by theme_id
)

select
    ((select count(*) from report_cells) + row_number() over (order by theme_id))::integer as topic_no,
    theme_id,
    category,
    report_categories.slug as category_slug,
    feature,
    report_features.label as feature_label,
    report_features.anchor as feature_anchor,
    polarity,
    internal.shortened(internal.masked(themes.label), 120) as label,
    is_wish,
    counts.reviews,
    counts.products
from themes
join counts using (theme_id)
join report_categories using (category)
left join report_features using (category, feature)
where theme_id in (select theme_id from product_themes)
order by category, counts.reviews desc, theme_id
