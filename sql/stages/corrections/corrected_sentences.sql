-- Only the sentences that have a correction's rarest word are read. A later word_id is a rarer word, as a rule.
with words as (
    select correction_no, unnest(words_of(text)) as word
    from corrections
),

rarest as (
    select correction_no, max(word_id) as word_id
    from words
    join internal.vocabulary using (word)
    where internal.sentence_key(word) <> ''
    group by correction_no
),

candidates as (
    select distinct text_no, sentence_no
    from (select text_no, sentence_no, unnest(word_ids) as word_id from internal.sentences)
    semi join rarest using (word_id)
)

select correction_no, text_no, sentence_no
from internal.sentence_texts
semi join candidates using (text_no, sentence_no)
join corrections on internal.sentence_key(corrections.text) = internal.sentence_key(sentence_texts.text);
