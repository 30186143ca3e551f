-- The spellings whose words all occur in the reviews, as numbers. Each is looked up by its rarer end.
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
        list(if(form < 0 and word_no > 1 and word_no < length, null, form) order by word_no) as forms,
        arg_min(uses, word_no) <= arg_max(uses, word_no) as runs_forward
    from spelt_words
    inner join (select spelt, form, sum(uses) as uses from word_forms group by all) using (spelt)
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
    runs_forward,
    only_ids as only_near,
    not_ids as not_near,
    always_ids as always_near
from numbered
left join neighbours using (pattern_no)
