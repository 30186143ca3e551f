-- For each of the `groups` of terms: its reviews, its commonest words and an example.
with members as (
    select sampled_terms.*, groups.feature
    from sampled_terms
    inner join groups using (library_key)
    anti join product_nouns on sampled_terms.phrase = product_nouns.phrase
    where confidence >= 0.6
    union all
    select sampled_terms.*, groups.feature
    from sampled_terms
    inner join groups using (phrase)
),

phrases as (
    select
        feature,
        list(phrase order by uses desc, phrase asc)[:6] as phrases
    from (select feature, phrase, count(*) as uses from members where phrase is not null group by all)
    group by feature
),

counts as (
    select
        feature,
        count(distinct text_no) as reviews
    from members
    where polarity <> 0
    group by feature
),

-- An opinion of middling length, on the commonest word.
examples as (
    select
        feature,
        min((polarity = 0, phrase is distinct from phrases[1], abs(length(text) - 60), text))[4] as example
    from members
    left join phrases using (feature)
    inner join internal.sentence_texts using (text_no, sentence_no)
    group by feature
)

select
    feature,
    reviews,
    reviews / (select sum(texts) from part_sizes) as share,
    coalesce(phrases, []) as phrases,
    internal.masked(example) as example
from counts
left join phrases using (feature)
inner join examples using (feature)
