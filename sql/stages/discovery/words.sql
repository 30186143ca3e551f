-- Every sampled word's count, the opinions that aim at it, and the signs that it is not a feature.
with by_review as (
    select
        word,
        count(*) as uses,
        max(aim) as aim,
        count(*) filter (previous_word in ('this', 'these')) as after_this,
        count(*) filter (previous_word in ('a', 'an', 'first', 'other', 'another')) as after_a,
        count(*) filter (previous_word = 'the') as after_the
    from sampled_words
    group by word, text_no
),

names as (
    select word
    from sampled_words
    where as_typed is not null
    group by word
    having count(*) >= 3 and avg(regexp_full_match(as_typed, '\p{Lu}\p{Ll}')::int) > 0.5
    union
    from brand_names
)

-- A review counts once, however often it repeats a word.
select
    word,
    sum(uses)::bigint as uses,
    count(*) as reviews,
    sum(aim)::bigint / 100 as opinions,
    sum(after_this)::bigint as after_this,
    sum(after_a)::bigint as after_a,
    sum(after_the)::bigint as after_the,
    word in (from names) as is_name
from by_review
group by word
order by word;
