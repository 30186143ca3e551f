-- Every sampled word's count, and for those that opinions aim at, the signs that it is not a feature.
with aimed_words as (
    select
        word,
        word_no,
        sentences.text[sentences.starts[word_no] + 1:sentences.starts[word_no] + 2] as as_typed
    from sampled_words
    join internal.sentences using (text_no, sentence_no)
    where aim >= 20
),

capitals as (
    select word, avg(regexp_full_match(as_typed, '\p{Lu}\p{Ll}')::int) as capitalised
    from aimed_words
    where word_no > 1
    group by word
    having count(*) >= 3
),

brand_words as (
    select distinct unnest(words_of(brand)) as word from products
)

select
    word,
    count(*) as uses,
    sum(aim)::bigint / 100 as opinions,
    count(distinct text_no) filter (aim >= 20) as reviews,
    avg((previous_word in ('this', 'these'))::int) as after_this,
    word in (from brand_words) or coalesce(any_value(capitalised), 0) > 0.7 as is_name
from sampled_words
left join capitals using (word)
group by word
order by word;
