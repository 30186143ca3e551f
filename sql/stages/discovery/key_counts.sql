-- The reviews that give an opinion on each feature of the library. One that complains counts twice.
-- A word such as "loud" is left out, because its sense depends on the features that are chosen.
select
    part,
    library_key,
    count(distinct text_no) + count(distinct text_no) filter (polarity < 0) as reviews
from sampled_terms
anti join product_nouns using (part, phrase)
anti join (from internal.library_phrases where polarity <> 0) using (phrase)
where polarity <> 0 and confidence >= 0.6 and library_key <> 'overall'
group by all
