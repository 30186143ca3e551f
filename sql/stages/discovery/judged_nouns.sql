-- The nouns that reviewers judge, other than names, the product's own, and those that the library has.
with known_words as (
    select unnest(words_of(brand)) as phrase from (select distinct brand from products)
    union all
    select unnest(spellings) from internal.library_phrases
),

nouns as (
    select
        part,
        phrase,
        count(distinct text_no) filter (polarity <> 0) + count(distinct text_no) filter (polarity < 0) as reviews
    from sampled_terms
    semi join (from part_sizes where texts >= 5) using (part)
    anti join product_nouns
        on sampled_terms.part = product_nouns.part and product_nouns.phrase in (sampled_terms.word, sampled_terms.phrase)
    where phrase is not null
    group by all
    -- The confidence is the model's, that it is the product itself or a feature of the library.
    having avg(has_article::int) >= 0.3 and avg(confidence) < 0.45
)

select
    part,
    phrase,
    reviews
from nouns
inner join part_sizes using (part)
anti join known_words using (phrase)
where reviews >= greatest(5, 0.005 * part_sizes.texts) and regexp_full_match(phrase, '[\p{L} ]{3,}')
order by part asc, reviews desc, phrase asc
