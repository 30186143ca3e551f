-- Only these need the solver. The others have no arc to another product, so their scores have a closed form.
select
    feature,
    product_id,
    positive,
    negative,
    praise + prior_praise as wins,
    complaints + prior_complaints as losses
from market_votes
semi join (select feature, unnest([product_id, other_id]) as product_id from edges) using (feature, product_id);
