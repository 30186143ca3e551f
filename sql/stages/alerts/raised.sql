select
    current.*,
    earlier.theme_id is null as is_new
from alerts_until($until::date) as current
left join alerts as earlier
    on earlier.product_id = current.product_id
        and earlier.theme_id = current.theme_id
        and earlier.segment is not distinct from current.segment
