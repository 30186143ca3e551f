create or replace view internal.sentence_texts as
select text_no, sentence_no, text
from internal.sentences;
