-- Whole graphs, in batches of about so many ranks.
select
    category,
    feature,
    (sum(count(*)) over (order by category, feature) // $ranks_in_batch)::integer as batch
from places
group by category, feature
order by category, feature;
