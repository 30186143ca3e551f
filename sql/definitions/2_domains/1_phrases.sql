create or replace view feature_words as
select
    domain,
    feature,
    phrase,
    kind,
    only_near,
    not_near,
    always_near,
    null::varchar as language
from internal.domain_phrases
union all
select distinct
    taken.domain,
    taken.feature,
    phrases.phrase,
    phrases.kind,
    []::varchar[] as only_near,
    []::varchar[] as not_near,
    []::varchar[] as always_near,
    phrases.language
from internal.library_features as taken
inner join internal.library_phrases as phrases using (library_key)
where taken.is_included;

comment on view feature_words is
    'A word or phrase of a domain that is in use: its own, or the library''s. Its plurals and other spellings match too.';
comment on column feature_words.domain is 'The domain''s name.';
comment on column feature_words.feature is
    'The feature that it speaks of: overall for the product itself, null for an ignored phrase.';
comment on column feature_words.phrase is 'The phrase, in lower case. A # stands for any number.';
comment on column feature_words.kind is
    'word (names the feature), implied (implies it), praise, complaint, product (names the product) or ignored.';
comment on column feature_words.only_near is 'Unless empty, the phrase counts only within five words of one of these.';
comment on column feature_words.not_near is 'The phrase does not count within five words of one of these.';
comment on column feature_words.always_near is
    'The phrase counts within five words of one of these, whatever not_near says.';
comment on column feature_words.language is 'The language of a phrase from the library; null for the domain''s own.';

-- Every spelling, the library's with no domain. Those that match the same words share a pattern_no.
create or replace view internal.spellings as
with spellings as (
    select
        *,
        case kind when 'praise' then 1 when 'complaint' then -1 else 0 end as polarity
    from internal.domain_spellings
    union all by name
    select
        library_key,
        kind,
        language,
        polarity,
        'library' as source,
        unnest(spellings) as spelling
    from internal.library_phrases
)

select
    *,
    hash(spelling, nullif(only_near, []), nullif(not_near, []), nullif(always_near, [])) as pattern_no
from spellings;
