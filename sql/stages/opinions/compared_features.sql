-- The candidates that are sure enough, by a logistic regression. The rules give no chances, so all of theirs stand.
with scores as (
    -- A sum of decimals does not depend on the order of its rows.
    select pair_no, feature, 1 / (1 + exp(-sum((weight * value)::decimal(9, 5)))) as score
    from candidate_inputs
    join comparison_weights using (model, input)
    group by pair_no, feature
)

select pairs.* exclude (word_ids) replace (candidates.side as side), feature, score
from candidates
join scores using (pair_no, feature)
join pairs using (pair_no)
where is_by_rules or score >= $least_score
-- A pair that is compared on a feature is not also compared overall.
qualify feature <> 'overall' or count(*) over (partition by pair_no) = 1;
