-- A product's theme, where the product's page or the theme's page shows it.
with placed as (
    select
        product_themes.*,
        product_no,
        name,
        slug,
        is_mine,
        priority <= if(polarity < 0, $problems, $praises) * if(is_mine, 3, 1)
            or (product_id, theme_id) in (select (product_id, theme_id) from alerts) as on_product_page,
        row_number() over (partition by theme_id order by is_mine desc, product_themes.reviews desc, product_no)
            <= $theme_products as on_theme_page
    from product_themes
    join report_products using (product_id)
)

select
    ((select max(topic_no) from report_themes) + row_number() over (order by product_no, theme_id))::integer
        as topic_no,
    placed.*,
    category,
    category_slug,
    label,
    feature_label,
    is_wish,
    (product_id, theme_id) in (select (product_id, theme_id) from alerts where segment is null) as is_rising
from placed
join report_themes using (theme_id)
where on_product_page or on_theme_page
order by product_no, placed.polarity, priority
