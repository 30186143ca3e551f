-- The sentences that could name a product: those with a digit, or with one of the words in `models`.
with sentences as not materialized (
    select sentences.rowid as row_no, text_no, sentence_no, text, words, starts
    from internal.sentences
    semi join unlinked_texts using (text_no)
    where text_no between $first_text and $last_text
),

-- An ordinary word, such as the "is" of "SX20 IS", is a model only where it has a capital.
with_models as (
    select row_no
    from (select row_no, text, unnest(words) as word, unnest(starts) as start from sentences)
    join models using (word)
    where not is_ordinary or text[start + 1:start + length(word)] <> word
)

select category, product_id, sentences.* exclude (row_no)
from sentences
join unlinked_texts using (text_no)
where regexp_matches(text, '[0-9]') or row_no in (from with_models);
