with batch_sentences as (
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

select
    *,
    -- The user's words are not put to the model. The weight is added to its probability.
    source = 'user' and kind in ('word', 'implied') as is_firm,
    case source when 'user' then 1 when 'library' then $library_weight else $word_weight end::float as weight
from internal.match_senses('batch_matches', 'spellings')
