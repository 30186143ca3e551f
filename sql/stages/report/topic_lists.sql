select
    topic_no,
    kind::varchar as kind,
    coalesce(slug, 'brand') as file,
    product_no,
    min(first) as first,
    sum(sentences)::integer as sentences
from report_lists
semi join chosen using (topic_no)
left join report_products using (product_no)
group by all
