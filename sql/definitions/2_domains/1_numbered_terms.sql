create or replace view internal.numbered_terms as
select
    hash(text_no, sentence_no, first_word, last_word) as term_no,
    * rename (feature as first_key, next_feature as next_key)
from internal.aspect_terms;
