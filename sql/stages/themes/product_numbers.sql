select
    product_id,
    category,
    row_number() over (order by product_id)::integer as product_no
from products
