-- What the model marked in the texts in `batch`: names, and aspect terms. Matching needs only those of other products.
with spans as (
    select
        text_no,
        sentence_no,
        first_word,
        last_word,
        is_name,
        is_other as names_other
    from internal.name_spans
    union all by name
    select
        text_no,
        sentence_no,
        first_word,
        last_word,
        is_other as is_about_other,
        true as is_aspect,
        feature = 'overall' as is_overall,
        phrase_start,
        phrase_end
    from internal.aspect_terms
    where $for_search or is_other
)

from spans
semi join batch using (text_no)
