-- The sentences of the texts in `batch`.
with names as (
    select
        text_no,
        sentence_no,
        flatten(list(generate_series(first_word, last_word)) filter (is_name)) as name_words,
        bool_or(is_other) as names_other
    from internal.name_spans
    where text_no in (select text_no from batch)
    group by all
)

select
    text_no,
    sentence_no,
    language,
    word_ids,
    starts,
    polarities,
    polarity * confidence * 100 as vote,
    is_wish,
    coalesce(name_words, []) as name_words,
    is_comparative or coalesce(names_other, false) as names_other
from internal.sentences
left join names using (text_no, sentence_no)
where text_no in (select text_no from batch) and language is not null and len(word_ids) > 0
