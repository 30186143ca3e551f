drop table sampled_words;
drop table sampled_texts;
