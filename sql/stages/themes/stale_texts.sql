-- The texts already matched that have a sentence with the words of a new pattern. `needed` is its number of terms.
with words as (
    select text_no, sentence_no, unnest(word_ids) as word_id
    from internal.sentences
    where text_no in (select text_no from internal.themed_texts semi join new_words using (category))
),

holding as (
    select category, text_no
    from words
    join new_words using (word_id)
    group by category, text_no, sentence_no, pattern_no, needed
    having needed = 1 or min(stem) <> max(stem)
)

from internal.themed_texts
semi join holding using (category, text_no)
