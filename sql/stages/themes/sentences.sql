-- Each row of `batch` with each sentence of its text.
select
    batch.*,
    sentence_no,
    language,
    word_ids,
    starts,
    polarities,
    polarity * confidence::float * 100 as vote,
    is_wish,
    is_comparative
from internal.sentences
join batch using (text_no)
where language is not null and len(word_ids) > 0
