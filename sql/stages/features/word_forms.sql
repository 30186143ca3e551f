-- The words of the vocabulary that a spelling may use. A masked number such as "#mp" is numbered from -1 down.
select
    word_id as word,
    word_id as form,
    vocabulary.word as spelt
from internal.vocabulary
union all
select
    word_id as word,
    -1 - min(word_id) over (partition by internal.mask_number(vocabulary.word)) as form,
    internal.mask_number(vocabulary.word) as spelt
from internal.vocabulary
where vocabulary.word >= '0' and vocabulary.word < ':'
