insert into internal.sentences by name select * from new_sentences;
insert into internal.labelled_texts by name select * from new_texts;
