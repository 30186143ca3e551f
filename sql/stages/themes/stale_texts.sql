-- The texts already matched that have a sentence with the words of a new pattern. `needed` is its number of terms.
-- Past a hundred new patterns, most texts have one, and it is quicker to match the whole category again than to look.
with crowded as (
    select category from new_words group by category having count(distinct pattern_no) > 100
),

wanted as (
    from new_words anti join crowded using (category)
),

words as (
    select text_no, sentence_no, unnest(word_ids) as word_id
    from internal.sentences
    where text_no in (select text_no from internal.themed_texts semi join wanted using (category))
),

holding as (
    select category, text_no
    from words
    join wanted using (word_id)
    group by category, text_no, sentence_no, pattern_no, needed
    having needed = 1 or min(stem) <> max(stem)
)

from internal.themed_texts
semi join holding using (category, text_no)
union all
from internal.themed_texts
semi join crowded using (category)
