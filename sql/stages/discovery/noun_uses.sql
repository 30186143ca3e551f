-- How often the reviews call the product by each built-in domain's nouns.
with nouns as (
    select
        built_in_nouns.domain,
        vocabulary.word_id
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
    nouns.domain,
    count(*) as uses,
    count(distinct words.text_no) / any_value(sizes.texts) as share
from words
inner join nouns using (word_id)
inner join (select part, count(*) as texts from texts group by part) as sizes using (part)
group by part, nouns.domain
-- One review in a handful may mention a car or a phone in passing.
having count(distinct words.text_no) >= least(2, any_value(sizes.texts) / 2)
