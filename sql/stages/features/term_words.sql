-- The words at the ends of terms, in the domains that have words from the user to compare them with.
with ends as (
    select
        domain,
        term_no,
        sentences.language = 'en' as is_english,
        unnest(list_distinct([sentences.word_ids[first_word], sentences.word_ids[last_word]])) as word_id
    from internal.sentences
    inner join internal.numbered_terms using (text_no, sentence_no)
    inner join (from unmatched_texts semi join compared_words using (domain)) using (text_no)
    where text_no between $first_text and $last_text
)

select
    domain,
    word,
    is_english,
    list(term_no) as term_nos
from ends
inner join internal.vocabulary using (word_id)
group by all
