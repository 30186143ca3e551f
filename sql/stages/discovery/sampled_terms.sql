-- The model's terms that are no names, with their sure votes, or, with the rules, the library's single words.
with texts as (
    -- A handful of reviews tells nothing by itself. They count in the part '', which pools the small categories.
    from sampled_texts
    semi join (from part_sizes where texts >= 5 or part = '') using (part)
),

listed_words as (
    select distinct
        library_key,
        language,
        word_id
    from (select *, unnest(spellings) as word from internal.library_phrases where $by_words)
    inner join internal.vocabulary using (word)
),

words as (
    select
        text_no,
        sentence_no,
        language,
        polarity,
        unnest(word_ids) as word_id,
        generate_subscripts(word_ids, 1) as word_no
    from internal.sentences
    semi join texts using (text_no)
    where $by_words
),

terms as (
    select
        text_no,
        sentence_no,
        first_word,
        last_word,
        if(confidence >= 0.7, polarity, 0) as polarity,
        feature,
        feature_confidence
    from internal.aspect_terms
    semi join texts using (text_no)
    anti join (from internal.name_spans where is_name) using (text_no, sentence_no, last_word)
    where not is_other
    union all
    select
        text_no,
        sentence_no,
        word_no,
        word_no,
        polarity,
        library_key,
        1 / count(*) over (partition by text_no, sentence_no, word_no)
    from words
    inner join listed_words using (language, word_id)
),

-- A term may take in its article: "the bass", "this speaker".
determiners as (
    select list(word_id) as word_ids from internal.vocabulary
    where word in (select unnest($articles || $demonstratives))
),

numbered as (
    select
        terms.*,
        first_word + (first_word < last_word and list_contains(determiners.word_ids, sentences.word_ids[first_word])
        is true)::int as first_noun,
        sentences.word_ids[last_word] as last_id,
        sentences.word_ids[first_noun] as first_id,
        sentences.word_ids[first_noun - 1] as leading_id
    from internal.sentences
    inner join terms using (text_no, sentence_no)
    cross join determiners
)

select
    texts.part,
    text_no,
    numbered.sentence_no,
    numbered.first_word,
    numbered.last_word,
    numbered.polarity,
    numbered.feature as library_key,
    coalesce(numbered.feature_confidence, 0) as confidence,
    lasts.word,
    case last_word - first_noun when 0 then lasts.word when 1 then firsts.word || ' ' || lasts.word end as phrase,
    coalesce(list_contains($articles, leadings.word), false) as has_article,
    coalesce(list_contains($demonstratives, leadings.word), false) as has_demonstrative
from numbered
inner join texts using (text_no)
inner join internal.vocabulary as lasts on numbered.last_id = lasts.word_id
inner join internal.vocabulary as firsts on numbered.first_id = firsts.word_id
left join internal.vocabulary as leadings on numbered.leading_id = leadings.word_id
