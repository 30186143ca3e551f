create or replace macro internal.is_near(words, first_word, last_word, wanted) as
    list_has_any(words[greatest(first_word - 5, 1):last_word + 5], wanted);

-- Where patterns stand in sentences. Each relation is given by its name, and words may be text or numbers.
--   sentences: domain, text_no, sentence_no, language, words
--   forms:     word, form. A word's forms are itself and, if it starts with a number, its masked spelling.
--   patterns:  pattern_no, forms (null matches any word), runs_forward, only_near, not_near, always_near
-- A pattern is looked up by one end (the anchor), then by the other, which lies `reach` words away.
create or replace macro internal.pattern_matches(sentence_relation, form_relation, pattern_relation) as table
with ends as (
    select
        *,
        case when runs_forward then forms[1] else forms[-1] end as anchor,
        case when runs_forward then forms[-1] else forms[1] end as other_end,
        case when runs_forward then len(forms) - 1 else 1 - len(forms) end as reach
    from query_table(pattern_relation)
),

anchors as (
    select distinct word_forms.word, ends.anchor, ends.reach
    from ends
    inner join query_table(form_relation) as word_forms on ends.anchor = word_forms.form
),

other_ends as (
    select word_forms.word as other_word, ends.*
    from ends
    inner join query_table(form_relation) as word_forms on ends.other_end = word_forms.form
),

numbered_words as (
    select *, unnest(words) as word, generate_subscripts(words, 1) as word_no
    from query_table(sentence_relation)
),

anchored_words as (
    select
        numbered_words.* exclude (word, word_no),
        anchors.anchor,
        anchors.reach,
        numbered_words.words[greatest(numbered_words.word_no + anchors.reach, 0)] as other_word,
        numbered_words.word_no + least(anchors.reach, 0) as first_word,
        numbered_words.word_no + greatest(anchors.reach, 0) as last_word
    from numbered_words
    inner join anchors using (word)
)

select
    domain,
    text_no,
    sentence_no,
    language,
    first_word,
    last_word,
    pattern_no,
    -- Lists are slow to compare, so `case` lets each test see only the rows that need it.
    case
        when only_near is not null and not internal.is_near(words, first_word, last_word, only_near) then true
        when not_near is not null and internal.is_near(words, first_word, last_word, not_near)
            then not coalesce(internal.is_near(words, first_word, last_word, always_near), false)
        else false
    end as is_vetoed
from anchored_words
inner join other_ends using (anchor, reach, other_word)
where case
    when abs(reach) < 2 then true
    else not list_contains(list_transform(forms[2:-2], lambda form, i: form <> words[first_word + i]), true)
end;

-- What each match may mean in its domain, by the rows of internal.spellings in a relation. The feature is null for an
-- ignored phrase. English phrases are looked for in every language, which borrows some of them.
-- A phrase that its neighbours rule out has the kind 'vetoed'.
create or replace macro internal.match_senses(match_relation, spelling_relation) as table
with matches as (
    from query_table(match_relation)
),

senses as materialized (
    select
        matches.*,
        spellings.feature,
        case when matches.is_vetoed then 'vetoed' else spellings.kind end as kind,
        spellings.source,
        spellings.polarity,
        spellings.source = 'user' or matches.language = 'en' as is_native
    from matches
    inner join query_table(spelling_relation) as spellings using (domain, pattern_no)
    union all by name
    select
        matches.*,
        taken.feature,
        spellings.kind,
        spellings.source,
        spellings.polarity,
        spellings.library_key,
        spellings.language = matches.language as is_native
    from matches
    inner join query_table(spelling_relation) as spellings using (pattern_no)
    left join internal.library_features as taken
        on matches.domain = taken.domain and spellings.library_key = taken.library_key and taken.is_included
    where spellings.language = 'en' or spellings.language = matches.language
),

covering as (
    from senses
    where (last_word > first_word or kind in ('ignored', 'vetoed')) and polarity = 0 and kind <> 'product'
)

-- A match gives way to an ignored phrase, and to a longer one around it unless that would overrule the user's word.
select senses.* exclude (pattern_no, is_vetoed)
from senses
anti join covering
    on senses.domain = covering.domain
    and senses.text_no = covering.text_no
    and senses.sentence_no = covering.sentence_no
    and senses.first_word >= covering.first_word
    and senses.last_word <= covering.last_word
    and senses.kind not in ('ignored', 'vetoed')
    and case covering.kind
        when 'ignored' then true
        when 'vetoed' then senses.feature = covering.feature and senses.source = 'library'
        else covering.last_word - covering.first_word > senses.last_word - senses.first_word
    end
    and (senses.source <> 'user' or (covering.source in ('user', 'built_in') and senses.polarity = 0))
where senses.feature is not null or senses.kind = 'ignored';
