select
    category as "Category",
    name as "Product",
    if(is_mine, 'yes', null) as "Yours",
    priority as "Priority",
    internal.capitalised(label) as "Theme",
    feature_label as "Feature",
    reviews as "Reviews",
    share as "Share",
    share_elsewhere as "Share at rivals",
    stars as "Stars",
    case
        when direction = 'steady' then 'no clear change'
        when polarity < 0 then direction
        when direction = 'better' then 'more often'
        when direction = 'worse' then 'less often'
    end as "Trend",
    if(is_wish, 'yes', null) as "Wish",
    text as "Quote",
    product_id as "Product id"
from report_product_themes
left join report_trends using (topic_no)
left join (from report_quotes where turn = 1) as quotes using (topic_no)
where polarity = $polarity and on_product_page
order by is_mine desc, category, name, product_no, priority
