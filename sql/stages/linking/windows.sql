-- Where a name may stand: the model's spans, and the words outside them that an alias could have.
-- Each comes with the four words on either side.
with texts as (
    from unlinked_texts where text_no between $first_text and $last_text
),

batch as not materialized (
    select text_no, sentence_no, word_ids, starts
    from internal.sentences
    where text_no between $first_text and $last_text
),

spans as (
    select category, product_id, name_spans.*
    from internal.name_spans
    join texts using (text_no)
    where text_no between $first_text and $last_text
),

words as (
    select text_no, sentence_no, unnest(word_ids) as word_id, generate_subscripts(word_ids, 1) as word_no
    from batch
    semi join texts using (text_no)
),

-- Materialised, or else every word would be joined with the spans first.
hits as materialized (
    from words semi join trigger_words using (word_id)
),

-- A name that the model missed may yet be in the words that it put on a side of a comparison.
triggered as (
    select
        texts.category,
        texts.product_id,
        hits.text_no,
        hits.sentence_no,
        word_no as first_word,
        word_no as last_word,
        false as is_name,
        spans.is_other,
        spans.side
    from hits
    join texts using (text_no)
    semi join trigger_words using (category, word_id)
    left join spans
        on spans.product_id = texts.product_id
        and spans.text_no = hits.text_no
        and spans.sentence_no = hits.sentence_no
        and hits.word_no between spans.first_word and spans.last_word
    where spans.is_name is not true
)

select
    row_number() over () as window_no,
    places.*,
    greatest(first_word - 4, 1) as window_start,
    word_ids[window_start:last_word + 4] as word_ids,
    starts[window_start:last_word + 4] as starts
from batch
join (from spans where is_name union all by name from triggered) as places using (text_no, sentence_no);
