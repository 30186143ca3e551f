select
    theme_id,
    review_id,
    product_id,
    sentence_no,
    span_start,
    span_end,
    typicality / 100 as typicality,
    date as review_date,
    is_first
from mentions
