select
    part,
    count(*) as texts
from sampled_texts
group by part
