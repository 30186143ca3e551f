select
    category,
    text_no,
    is_low,
    product_no
from texts
anti join internal.themed_texts using (category, text_no)
order by category, text_no
