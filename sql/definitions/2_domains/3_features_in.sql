create or replace macro features_in(text, domain := null, language := 'en') as table
with given as (
    select words_of(text) as words, domain as wanted, language::varchar as text_language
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
        text_language as language,
        words
    from given, in_use
),

text_forms as (
    select distinct word, unnest([word, internal.mask_number(word)]) as form
    from (select unnest(words) as word from given)
),

text_spellings as materialized (
    from internal.spellings
    where split_part(spelling, ' ', 1) in (select text_forms.form from text_forms)
),

text_patterns as (
    select distinct on (pattern_no)
        pattern_no,
        list_transform(
            string_split(spelling, ' '),
            lambda form, i: case when form[1] <> '#' or i in (1, len(string_split(spelling, ' '))) then form end
        ) as forms,
        length(forms[1]) >= length(forms[-1]) as runs_forward,
        nullif(only_near, []) as only_near,
        nullif(not_near, []) as not_near,
        nullif(always_near, []) as always_near
    from text_spellings
),

text_matches as (
    from internal.pattern_matches('given_sentences', 'text_forms', 'text_patterns')
),

matches as (
    from internal.match_senses('text_matches', 'text_spellings')
    where is_native and feature is not null and kind not in ('product', 'vetoed')
)

select distinct
    matches.domain,
    matches.feature,
    regexp_replace(array_to_string(given.words[first_word:last_word], ' '), ' ([-/]) | ('')', '\1\2', 'g') as phrase,
    first_word,
    last_word
from matches, given
order by matches.domain, first_word, matches.feature;

comment on macro table features_in is
    'features_in(text, domain := null, language := ''en''): the features whose words are in a text, in the named domain or in each one in use. The model is not asked. Returns domain, feature, phrase, first_word and last_word (places in words_of(text), from 1), one row a mention.';
