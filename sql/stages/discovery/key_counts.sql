-- The reviews that give an opinion on each feature of the library. One that complains counts twice.
-- A word such as "loud" is left out, because its sense depends on the features that are chosen.
select
    part,
    library_key,
    count(distinct text_no) + count(distinct text_no) filter (polarity < 0) as reviews
from sampled_terms
anti join product_nouns on sampled_terms.part = product_nouns.part and sampled_terms.phrase = product_nouns.word
anti join (select phrase as word from internal.library_phrases where polarity <> 0) as polar_words
    on sampled_terms.phrase = polar_words.word
where polarity <> 0 and confidence >= 0.7 and library_key <> 'overall'
group by all
