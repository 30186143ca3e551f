drop view words_in_sample;
drop table sampled_sentences;
drop table brand_names;
drop table if exists sampled_words;
drop table if exists focused_sentences;
