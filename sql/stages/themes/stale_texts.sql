-- The texts already matched that hold one of `new_words`, and so may hold a new pattern.
with words as (
    select text_no, unnest(word_ids) as word_id
    from internal.sentences
    where text_no in (select text_no from internal.themed_texts semi join new_words using (category))
)

select distinct
    category,
    text_no
from words
join new_words using (word_id)
