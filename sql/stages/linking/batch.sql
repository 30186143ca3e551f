-- The sentences that could name a product: those with a digit, or with one of the words in `models`.
with sentences as not materialized (
    select sentences.rowid as row_no, category, product_id, text_no, sentence_no, text, words, starts
    from internal.sentences
    join unlinked_texts using (text_no)
    where batch_no = $batch_no
),

with_models as (
    select row_no
    from (select row_no, unnest(words) as word from sentences)
    semi join models using (word)
)

select * exclude (row_no)
from sentences
where regexp_matches(text, '[0-9]') or row_no in (from with_models);
