select
    unranked.category,
    feature,
    reason,
    count(*) as products,
    list({'name': name, 'slug': slug} order by reviews desc, product_no)[:60] as examples
from unranked
join report_products using (product_id)
group by all
order by all;
