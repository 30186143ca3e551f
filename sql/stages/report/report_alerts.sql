-- One row for each product and theme, however many of its segments raise an alert.
select
    product_no,
    report_products.name,
    report_products.slug,
    report_products.is_mine,
    theme_id,
    internal.shortened(internal.masked(alerts.label), 120) as label,
    report_product_themes.topic_no is not null as has_panel,
    bool_or(is_new) as is_new,
    list(
        {
            segment: internal.shortened(internal.masked(segment), 80),
            started: started,
            reviews: alerts.reviews,
            expected: expected
        }
        order by segment nulls first
    ) as findings,
    internal.shortened(first(quotes[1] order by p_value, segment), 400) as quote
from alerts
join report_products using (product_id)
left join report_product_themes using (product_no, theme_id)
group by all
order by is_mine desc, is_new desc, min(p_value), product_no, theme_id
