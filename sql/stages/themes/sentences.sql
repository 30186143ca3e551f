-- The sentences of the texts in `batch`.
select
    text_no,
    sentence_no,
    language,
    word_ids,
    starts,
    polarities,
    polarity * confidence * 100 as vote,
    is_wish,
    is_comparative
from internal.sentences
where text_no in (select text_no from batch) and language is not null and len(word_ids) > 0
