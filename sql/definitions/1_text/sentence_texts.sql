create or replace macro internal.sliced(in_title, title, text, start, length) as
    substr(case when in_title then title else text end, start + 1, length);

create or replace view internal.sentence_texts as
select
    text_no,
    sentences.sentence_no,
    coalesce(sentences.text, internal.sliced(in_title, texts.title, texts.text, start, length)) as text
from internal.sentences as sentences
join internal.texts as texts using (text_no);

-- The same for just the sentences of a relation with text_no and sentence_no. A join with the view would unpack every
-- review, because DuckDB pushes a filter into a scan only from a join on one key, and not through another join.
create or replace macro internal.sentence_texts_of(relation) as table
select
    text_no,
    sentences.sentence_no,
    coalesce(sentences.text, internal.sliced(in_title, texts.title, texts.text, start, length)) as text
from (
    -- Without `distinct`, DuckDB may join the reviews first, and hold a copy of one for each of its sentences.
    select distinct text_no, sentence_no, in_title, start, length, stored.text
    from (from internal.sentences where text_no in (select text_no from query_table(relation))) as stored
    semi join query_table(relation) using (text_no, sentence_no)
) as sentences
join (from internal.texts where text_no in (select text_no from query_table(relation))) as texts using (text_no);
