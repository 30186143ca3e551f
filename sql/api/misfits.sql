select
    category,
    product_id,
    name,
    reason
from misfits
join products using (product_id)
order by category, name, product_id;
