-- The segments in which one of the user's products draws more of a complaint than chance allows: a few topics each.
with topics as (
    select topic_no, product_no, name, slug, label, 'theme-' || theme_id as anchor, true as is_theme
    from report_product_themes
    where is_mine and polarity < 0 and on_product_page
    union all
    select topic_no, product_no, name, slug, label, anchor, false
    from report_cells
    where is_mine
)

select *
from report_segments
join topics using (topic_no)
qualify row_number() over (partition by product_no, dimension, value order by surprise desc, topic_no) <= 2
order by surprise desc, topic_no, dimension, value
