-- The spellings whose words all occur in the reviews, as numbers.
with distinct_spellings as (
    select distinct on (pattern_no)
        pattern_no,
        string_split(spelling, ' ') as words,
        only_near,
        not_near,
        always_near
    from spellings
),

spelt_words as (
    select
        pattern_no,
        len(words) as length,
        unnest(words) as spelt,
        generate_subscripts(words, 1) as word_no
    from distinct_spellings
),

numbered as (
    select
        pattern_no,
        list(if(form < 0 and word_no > 1 and word_no < length, null, form) order by word_no) as forms
    from spelt_words
    inner join (select distinct spelt, form from word_forms) using (spelt)
    group by pattern_no, length
    having count(*) = length
),

neighbours as (
    select
        pattern_no,
        coalesce(list(word_id) filter (list_contains(only_near, word)), if(only_near <> [], [], null)) as only_ids,
        list(word_id) filter (list_contains(not_near, word)) as not_ids,
        list(word_id) filter (list_contains(always_near, word)) as always_ids
    from (select *, unnest(only_near || not_near || always_near) as word from distinct_spellings)
    left join internal.vocabulary using (word)
    group by pattern_no, only_near
)

select
    pattern_no,
    forms,
    -- The longer end is likely the rarer.
    length(words[1]) >= length(words[-1]) as runs_forward,
    only_ids as only_near,
    not_ids as not_near,
    always_ids as always_near
from numbered
inner join distinct_spellings using (pattern_no)
left join neighbours using (pattern_no)
