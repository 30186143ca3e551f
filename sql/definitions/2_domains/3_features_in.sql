create or replace macro features_in(text, domain := null) as table
with given as (
    select words_of(text) as words, domain as wanted
),

in_use as (
    select list(domains.domain order by domains.domain) as names from internal.domains
),

given_sentences as (
    select
        unnest(case
            when wanted is null then names
            when list_contains(names, wanted::varchar) then [wanted::varchar]
            else error('The domain ' || wanted || ' is not in use here. Use one of: ' || array_to_string(names, ', '))
        end) as domain,
        0 as text_no,
        0 as sentence_no,
        words
    from given, in_use
)

select
    matches.domain,
    matches.feature,
    regexp_replace(array_to_string(given.words[first_word:last_word], ' '), ' ([-/]) | ('')', '\1\2', 'g') as phrase,
    first_word,
    last_word
from internal.feature_matches('given_sentences') as matches, given
where matches.kind <> 'rival'
order by matches.domain, first_word, matches.feature;

comment on macro table features_in is
    'features_in(text, domain := null): the features that a text speaks of, in the named domain or in each one in use. Returns domain, feature, phrase, first_word and last_word (places in words_of(text), from 1), one row a mention.';
