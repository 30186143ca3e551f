select
    topic_no,
    product_no,
    kind,
    rival_no,
    rival,
    min(place) as first,
    count(*)::integer as sentences
from report_sentences
group by all
