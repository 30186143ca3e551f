-- The built-in domain whose nouns each part's reviews use most, if enough of them do.
with nouns as (
    select
        built_in_nouns.domain,
        vocabulary.word_id,
        list_contains($vague_nouns, word) as is_vague
    from built_in_nouns
    inner join internal.vocabulary using (word)
),

texts as (
    from sampled_texts
    where place <= 300
),

words as (
    select
        texts.part,
        text_no,
        unnest(sentences.word_ids) as word_id
    from internal.sentences
    inner join texts using (text_no)
)

select
    part,
    nouns.domain
from words
inner join nouns using (word_id)
inner join (select part, count(*) as texts from texts group by part) as sizes using (part)
-- A spa is a "place" too, and a few reviews have too few opinions to tell it from a restaurant.
where not nouns.is_vague or sizes.texts >= $enough_reviews
group by part, nouns.domain, sizes.texts
-- One review in a handful may mention a car or a phone in passing.
having count(distinct words.text_no) >= greatest(least(2, sizes.texts / 2), $least_share * sizes.texts)
qualify row_number() over (partition by part order by count(*) desc, nouns.domain asc) = 1
