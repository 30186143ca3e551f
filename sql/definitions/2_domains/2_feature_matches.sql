-- The phrases of a domain in a relation of sentences (domain, text_no, sentence_no, words), which is given by its name.
create or replace macro internal.feature_matches(sentence_relation) as table
with numbered_words as (
    select domain, text_no, sentence_no, words, unnest(words) as word, unnest(range(1, len(words) + 1)) as word_no
    from query_table(sentence_relation)
),

anchors as (
    select distinct anchor, reach from internal.feature_spellings
),

anchored_words as (
    select
        numbered_words.* exclude (word, word_no),
        anchor,
        reach,
        word_no + least(reach, 0) as first_word,
        word_no + greatest(reach, 0) as last_word,
        words[word_no + reach] as other_word
    from numbered_words
    join anchors on internal.mask_number(numbered_words.word) = anchors.anchor
),

-- Lists are slow to carry through a join, so only the few candidates in doubt keep their words.
candidates as materialized (
    select
        domain,
        text_no,
        sentence_no,
        spelling_no,
        feature,
        kind,
        first_word,
        last_word,
        case when not ends_suffice then found.words[first_word:last_word] end as span,
        case when not ends_suffice then found.words[greatest(first_word - 5, 1):last_word + 5] end as neighbours
    from (select *, internal.mask_number(other_word) as other_end from anchored_words) as found
    join internal.feature_spellings using (domain, anchor, reach, other_end)
    where first_word > 0
),

matches as materialized (
    select * exclude (spelling_no, span, neighbours) from candidates where span is null
    union all
    select candidates.* exclude (spelling_no, span, neighbours)
    from candidates
    join internal.feature_spellings as spellings using (domain, spelling_no)
    where span is not null
        and (span = spellings.words or list_transform(span, lambda word: internal.mask_number(word)) = spellings.words)
        and (len(only_near) = 0 or list_has_any(neighbours, only_near))
        and (not list_has_any(neighbours, not_near) or list_has_any(neighbours, always_near))
),

phrases as (
    from matches where last_word > first_word
)

-- A match inside a longer one gives way to it.
select matches.*
from matches
left join phrases
    on phrases.domain = matches.domain
    and phrases.text_no = matches.text_no
    and phrases.sentence_no = matches.sentence_no
    and phrases.first_word <= matches.first_word
    and phrases.last_word >= matches.last_word
    and phrases.last_word - phrases.first_word > matches.last_word - matches.first_word
where phrases.domain is null and matches.kind <> 'ignored';
