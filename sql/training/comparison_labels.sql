-- Every review is read again, and falls into one fold of the cross-validation.
create temp table pending_reviews as
select *, md5_number(review_id) % $folds as fold from voting_reviews;

-- The true rows of each labelled sentence. One that has none has a row of nulls.
create temp table true_rows as
select
    review_id,
    sentence_no,
    winner_id,
    loser_id,
    unnest(coalesce(string_split(features, ' '), [null])) as feature
from labels
join pending_reviews using (review_id)
join internal.sentences using (text_no, start)
where in_title = (labels.column = 'title');
