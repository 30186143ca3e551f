-- The reviews that give an opinion on each feature of the library, and those that use one of its nouns to do so.
-- One that complains counts twice. A word such as "loud" is left out: its sense depends on the features that are chosen.
with nouns as materialized (
    select distinct library_key as named_key, unnest(spellings) as noun
    from internal.library_phrases
    where kind = 'word'
),

opinions as (
    select
        part,
        library_key,
        1 + bool_or(polarity < 0)::int as weight,
        bool_or(words.noun is not null or phrases.noun is not null) as is_named
    from sampled_terms
    anti join product_nouns using (part, phrase)
    anti join (from internal.library_phrases where polarity <> 0) using (phrase)
    left join nouns as words on library_key = words.named_key and word = words.noun
    left join nouns as phrases on library_key = phrases.named_key and phrase = phrases.noun
    where polarity <> 0 and confidence >= 0.6 and library_key <> 'overall'
    group by part, library_key, text_no
)

select
    part,
    library_key,
    sum(weight)::integer as reviews,
    sum(if(is_named, weight, 0))::integer as naming_reviews
from opinions
group by all
