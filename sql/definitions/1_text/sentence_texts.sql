create or replace view internal.sentence_texts as
select
    text_no,
    sentences.sentence_no,
    coalesce(
        sentences.text,
        substr(
            case when sentences.in_title then texts.title else texts.text end, sentences.start + 1, sentences.length
        )
    ) as text
from internal.sentences as sentences
join internal.texts as texts using (text_no);
