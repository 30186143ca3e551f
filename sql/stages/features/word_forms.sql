-- The words of the vocabulary that a spelling may use. A masked number such as "#mp" is numbered from -1 down.
with counts as (
    select word_id, count(*) as uses
    from (select unnest(word_ids) as word_id from (from internal.sentences limit 5000))
    group by word_id
),

words as (
    select word_id, word, coalesce(uses, 0) as uses
    from internal.vocabulary
    left join counts using (word_id)
)

select
    word_id as word,
    word_id as form,
    words.word as spelt,
    uses
from words
union all
select
    word_id as word,
    -1 - min(word_id) over (partition by internal.mask_number(words.word)) as form,
    internal.mask_number(words.word) as spelt,
    uses
from words
where words.word >= '0' and words.word < ':'
