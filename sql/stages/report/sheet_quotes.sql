-- The quotes of each theme, and the best on each side of each feature.
with topics as (
    select topic_no, product_no, internal.capitalised(label) as theme, feature_label as feature, polarity, priority
    from report_product_themes
    where on_product_page
    union all by name
    select topic_no, product_no, label as feature from report_cells
)

select
    category as "Category",
    name as "Product",
    if(is_mine, 'yes', null) as "Yours",
    theme as "Theme",
    feature as "Feature",
    if(kind = 'praise' or polarity > 0, 'praise', 'complaint') as "Side",
    text as "Quote",
    rating as "Rating",
    date as "Date",
    language as "Language",
    report_products.product_id as "Product id"
from report_quotes
join topics using (topic_no)
join report_products using (product_no)
join report_reviews using (review_no)
where kind = 'theme' or (kind in ('praise', 'complaint') and turn = 1 and is_clear)
order by is_mine desc, category, name, product_no, polarity, priority, topic_no, kind, turn
