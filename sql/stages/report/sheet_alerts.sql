select
    category as "Category",
    name as "Product",
    if(is_mine, 'yes', null) as "Yours",
    internal.capitalised(internal.masked(label)) as "Theme",
    coalesce(internal.masked(segment), 'lately') as "Where",
    started as "Started",
    alerts.reviews as "Reviews",
    expected as "Expected",
    if(is_new, 'yes', null) as "New",
    quotes[1] as "Quote",
    product_id as "Product id"
from alerts
join report_products using (product_id)
order by is_mine desc, p_value, product_no, theme_id, segment
