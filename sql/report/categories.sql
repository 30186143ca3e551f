select
    category,
    case
        when category = 'all' then 'All products'
        else shortened(upper(left(category, 1)) || category[2:], 120)
    end as name,
    slug_of(category, category) as slug,
    count(*) as products,
    sum(reviews)::bigint as reviews,
    min(product_no) as first,
    max(product_no) as last,
    count(price) > 0 as has_prices
from report_products
semi join report_features using (category)
group by category
having count(slug) > 0
order by reviews desc, category;
