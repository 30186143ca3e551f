select
    theme_id,
    review_id,
    product_id,
    sentence_no,
    span_start,
    span_end,
    typicality
from mentions
order by product_id, theme_id, review_id, sentence_no
