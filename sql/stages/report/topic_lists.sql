select
    topic_no,
    kind::varchar as kind,
    file,
    product_no,
    min(first) as first,
    sum(report_lists.sentences)::integer as sentences
from report_lists
semi join chosen using (topic_no)
join report_files using (product_no)
group by all
