create or replace macro internal.is_near(words, first_word, last_word, wanted) as
    internal.has_any_word(words[greatest(first_word - 5, 1):last_word + 5], wanted);

-- The phrases of a domain in a relation of sentences (domain, text_no, sentence_no, words), which is given by its name.
create or replace macro internal.feature_matches(sentence_relation) as table
with numbered_words as (
    select domain, text_no, sentence_no, words, unnest(words) as word, generate_subscripts(words, 1) as word_no
    from query_table(sentence_relation)
),

anchors as (
    select distinct anchor, reach from internal.feature_spellings
),

anchored_words as (
    select
        numbered_words.* exclude (word),
        anchor,
        reach,
        words[word_no + reach] as other_word,
        internal.mask_number(other_word) as other_end
    from numbered_words
    join anchors on internal.mask_number(numbered_words.word) = anchors.anchor
),

-- Lists are slow to compare, so each test sees only the candidates that those before it left in doubt.
matches as materialized (
    select domain, text_no, sentence_no, feature, kind, first_word, last_word, length(words[last_word]) as last_length
    from (
        select
            anchored_words.*,
            spellings.* exclude (domain, anchor, reach, other_end, words),
            spellings.words as spelling,
            word_no + least(reach, 0) as first_word,
            word_no + greatest(reach, 0) as last_word
        from anchored_words
        join internal.feature_spellings as spellings using (domain, anchor, reach, other_end)
    )
    where case
        when first_word < 1 then false
        when ends_suffice then true
        when words[first_word:last_word] <> spelling
            and list_transform(words[first_word:last_word], lambda word: internal.mask_number(word)) <> spelling then false
        when len(only_near) > 0 and not internal.is_near(words, first_word, last_word, only_near) then false
        when len(not_near) > 0 and internal.is_near(words, first_word, last_word, not_near) then
            internal.is_near(words, first_word, last_word, always_near)
        else true
    end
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
