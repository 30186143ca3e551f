-- A row for each input of each candidate. A word is an input too: one of the feature's term, or overall of the sentence.
with words as (
    select pair_no, feature, model, unnest(word_ids) as word_id from candidates
)

select pair_no, feature, model, unnest(map_keys(inputs)) as input, unnest(map_values(inputs)) as value
from candidates
union all
select pair_no, feature, model, 'word ' || word as input, 1 as value
from words
join internal.vocabulary using (word_id);
