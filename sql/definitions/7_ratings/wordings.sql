create or replace view internal.wordings as
select domain, text_no, known_words, list_transform(word_sums, lambda total: total * 0.001 / pow(known_words + 20, 0.65)) as word_scores
from internal.text_scores where known_words > 0;
