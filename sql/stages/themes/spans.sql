-- What the model marked in the texts in `batch`: names, words about another product and, if wanted, opinion phrases.
select text_no, sentence_no, span_start, span_end, is_name, is_other, false as is_about_other, false as is_phrase
from internal.name_spans
where text_no in (select text_no from batch)
union all
select
    text_no,
    sentence_no,
    if(is_other, span_start, phrase_start),
    if(is_other, span_end, phrase_end),
    false,
    false,
    is_other,
    not is_other
from internal.aspect_terms
where text_no in (select text_no from batch) and (is_other or ($with_phrases and phrase_start is not null))
