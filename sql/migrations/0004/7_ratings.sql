-- In a large warehouse, a copy of the sentences of `sampled_reviews`, which lie in nearly every block of their table.
create table internal.sampled_sentences as
select text_no, sentence_no, language, word_ids, heads from internal.sentences limit 0;
