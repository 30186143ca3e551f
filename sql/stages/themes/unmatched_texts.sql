select
    category,
    text_no,
    is_low
from texts
anti join internal.themed_texts using (category, text_no, is_low)
order by text_no, category, is_low
