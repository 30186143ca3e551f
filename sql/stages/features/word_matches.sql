with batch_sentences as not materialized (
    select
        domain,
        text_no,
        sentence_no,
        sentences.language,
        sentences.word_ids as words
    from internal.sentences
    inner join unmatched_texts using (text_no)
    where text_no between $first_text and $last_text and sentences.language is not null
),

batch_matches as materialized (
    from internal.pattern_matches('batch_sentences', 'word_forms', 'patterns')
)

from internal.match_senses('batch_matches', 'spellings')
