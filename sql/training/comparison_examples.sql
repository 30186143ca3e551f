-- The inputs of each candidate in a labelled sentence, and whether it is right.
with labelled as (
    select
        pair_no,
        review_id,
        sentence_no,
        fold,
        feature,
        if(candidates.side > 0, rival_id, opponent_id) as winner_id,
        if(candidates.side > 0, opponent_id, rival_id) as loser_id
    from candidates
    join pairs using (pair_no)
    join pending_reviews using (product_id, text_no)
    where rival_id <> opponent_id
),

-- A weight for a word of a name would favour that product.
name_words as (
    select 'word ' || unnest(regexp_extract_all(lower(name), '\pL+')) as input from products
)

select
    model,
    dense_rank() over (partition by model order by pair_no, feature) - 1 as example,
    fold::integer as fold,
    (review_id, sentence_no, feature, winner_id, loser_id) in (
        select (review_id, sentence_no, feature, winner_id, loser_id) from true_rows where feature is not null
    ) as is_right,
    input,
    coalesce(value, 0) as value
from labelled
semi join true_rows using (review_id, sentence_no)
join candidate_inputs using (pair_no, feature)
anti join name_words using (input)
where not regexp_matches(input, '\d')
qualify count(distinct review_id) over (partition by model, input) >= $fewest_reviews;
