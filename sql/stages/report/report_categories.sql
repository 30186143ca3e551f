select
    category,
    if(category = 'all', 'All products', internal.shortened(internal.capitalised(category), 120)) as name,
    internal.slug_of(category, category) as slug,
    count(*) as products,
    sum(reviews)::bigint as reviews,
    min(product_no) as first,
    max(product_no) as last,
    count(price) > 0 as has_prices,
    internal.period_for(max(last_date) - min(first_date), sum(reviews)) as period
from report_products
where category in (select category from feature_stats)
group by category
having count(slug) > 0
order by reviews desc, category
