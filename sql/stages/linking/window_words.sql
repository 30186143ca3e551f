select
    window_no,
    category,
    product_id,
    word_ids,
    first_word - window_start as span_start,
    last_word - window_start + 1 as span_stop,
    is_name,
    is_other
from windows;
