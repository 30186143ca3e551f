-- One part of the sample, which the other queries then read.
create or replace temp table focused_sentences as
select text_no, sentence_no, text from sampled_sentences where part = $part;

create or replace temp table sampled_words as
from words_in_sample where part = $part;
