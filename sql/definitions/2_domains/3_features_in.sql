create or replace macro features_in(text, domain := null) as table
with given_words as (
    select words_of(text) as words, domain as wanted
),

given_sentences as (
    select domains.domain, 0 as text_no, 0 as sentence_no, given_words.words
    from given_words
    join internal.domains on domains.domain = coalesce(given_words.wanted, domains.domain)
)

select distinct
    matches.domain,
    matches.feature,
    array_to_string(given_words.words[matches.first_word:matches.last_word], ' ') as phrase,
    matches.first_word,
    matches.last_word
from internal.feature_matches('given_sentences') as matches, given_words
where matches.kind <> 'rival'
order by matches.domain, matches.first_word, matches.feature;

comment on macro table features_in is 'features_in(text, domain := null): the features that a text speaks of, in the named domain or in each one in use. Returns domain, feature, phrase, first_word and last_word (counting from 1), one row a mention.';
