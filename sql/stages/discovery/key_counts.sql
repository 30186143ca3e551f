-- The reviews that give an opinion on each feature of the library. One that complains counts twice.
-- A word such as "loud" is left out, because its sense depends on the features that are chosen.
select
    part,
    library_key,
    count(distinct text_no) + count(distinct text_no) filter (polarity < 0) as reviews,
    avg((names.word is not null)::int) as named_share
from sampled_terms
left join (
    select distinct library_key, unnest(spellings) as word from internal.library_phrases
    where kind = 'word' and list_contains($figurative_keys, library_key)
) as names using (library_key, word)
anti join product_nouns using (part, phrase)
anti join (from internal.library_phrases where polarity <> 0) using (phrase)
where polarity <> 0 and confidence >= 0.6 and library_key <> 'overall'
group by all
