with counts as (
    select product_no, sum(sentences)::integer as sentences from report_lists group by product_no
)

select
    product_no,
    coalesce(slug, 'brand') as file,
    unnest(range(0, sentences, $sentences_in_file)) as first,
    sentences
from counts
left join report_products using (product_no)
order by product_no, first
