create or replace view internal.sentence_texts as
select
    text_no,
    sentences.sentence_no,
    coalesce(
        sentences.text,
        substr(if(sentences.in_title, texts.title, texts.text), sentences.start + 1, sentences.length)
    ) as text
from internal.sentences as sentences
join internal.texts as texts using (text_no);
