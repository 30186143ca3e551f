-- The phrases of a domain in a relation of sentences (domain, text_no, sentence_no, words), given by its name.
create or replace macro internal.feature_matches(sentence_relation) as table
with numbered_words as (
    select domain, text_no, sentence_no, words, unnest(words) as word, unnest(range(1, len(words) + 1)) as first_word
    from query_table(sentence_relation)
),

openers as (
    select distinct first_key, second_key <> '' as opens_phrase from internal.feature_spellings
),

openings as (
    select
        numbered_words.* exclude (word),
        openers.first_key,
        case when openers.opens_phrase then internal.mask_number(words[first_word + 1]) else '' end as second_key
    from numbered_words
    join openers on internal.mask_number(numbered_words.word) = openers.first_key
),

candidates as (
    select
        openings.* exclude (first_key, second_key),
        first_word + len(spellings.words) - 1 as last_word,
        spellings.words as spelling,
        spellings.feature,
        spellings.kind,
        spellings.only_near,
        spellings.not_near
    from openings
    join internal.feature_spellings as spellings using (domain, first_key, second_key)
),

matches as materialized (
    select domain, text_no, sentence_no, feature, kind, first_word, last_word
    from candidates
    where case
            when first_word = last_word and words[first_word] = spelling[1] then true
            when words[first_word:last_word] = spelling then true
            else list_transform(words[first_word:last_word], lambda word: internal.mask_number(word)) = spelling
        end
        and case
            when len(only_near) = 0 then true
            else list_has_any(words[greatest(first_word - 5, 1):last_word + 5], only_near)
        end
        and case
            when len(not_near) = 0 then true
            else not list_has_any(words[greatest(first_word - 5, 1):last_word + 5], not_near)
        end
),

phrases as (
    from matches where last_word > first_word
)

select matches.*
from matches
anti join phrases
    on phrases.domain = matches.domain
    and phrases.text_no = matches.text_no
    and phrases.sentence_no = matches.sentence_no
    and phrases.first_word <= matches.first_word
    and phrases.last_word >= matches.last_word
    and phrases.last_word - phrases.first_word > matches.last_word - matches.first_word
where matches.kind <> 'ignored';
