-- A linear model of a text's words for each column of word_weights: sum of weights / (words + padding) ^ power.
with numbered_weights as (
    select
        word_id,
        word_weights.* exclude (word)
    from internal.vocabulary
    join word_weights using (word)
),

words as (
    select
        text_no,
        unnest(word_ids) as word_id
    from internal.sentences
    semi join unscored_texts using (text_no)
    where text_no between $first_text and $last_text
),

sums as (
    select
        text_no,
        count(*) as known_words,
        sum(columns(* exclude (text_no, word_id)))
    from words
    join numbered_weights using (word_id)
    group by text_no
),

listed as (
    select
        text_no,
        known_words,
        list_value(*columns(* exclude (text_no, known_words))) as totals
    from sums
)

select
    text_no,
    list_transform(totals, lambda total: $unit * total / pow(known_words + $padding, $power)) as scores
from listed;
