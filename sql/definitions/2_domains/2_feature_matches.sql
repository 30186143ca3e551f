create or replace macro internal.is_near(words, first_word, last_word, wanted) as
    list_has_any(words[greatest(first_word - 5, 1):last_word + 5], wanted);

-- Where patterns stand in sentences. Each relation is given by its name, and words may be text or numbers.
--   sentences: domain, text_no, sentence_no, language, words
--   forms:     word, form. A word's forms are itself and, if it starts with a number, its masked spelling.
--   patterns:  pattern_no, forms (null matches any word), runs_forward, only_near, not_near, always_near
-- A pattern is looked up by one end, then by the other, which lies `reach` words away. Only then, and only if it has
-- more to check, is it joined to its sentence, because lists are slow to join.
create or replace macro internal.pattern_matches(sentence_relation, form_relation, pattern_relation) as table
with ends as materialized (
    select
        pattern_no,
        case when runs_forward then firsts.word else lasts.word end as word,
        case when runs_forward then lasts.word else firsts.word end as other_end,
        case when runs_forward then len(forms) - 1 else 1 - len(forms) end::smallint as reach,
        len(forms) > 2 or only_near is not null or not_near is not null as needs_check
    from query_table(pattern_relation)
    inner join query_table(form_relation) as firsts on forms[1] = firsts.form
    inner join query_table(form_relation) as lasts on forms[-1] = lasts.form
    where len(forms) > 1 or firsts.word = lasts.word
),

anchored_words as materialized (
    select * exclude (words), words[greatest(word_no + reach, 0)] as other_end
    from (
        select *, unnest(words) as word, generate_subscripts(words, 1) as word_no
        from query_table(sentence_relation)
    )
    inner join (select distinct word, reach from ends) using (word)
),

candidates as materialized (
    select
        * exclude (word, other_end, word_no, reach),
        (word_no + least(reach, 0))::smallint as first_word,
        (word_no + greatest(reach, 0))::smallint as last_word
    from anchored_words
    inner join ends using (word, reach, other_end)
),

checked as (
    select
        candidates.*,
        case
            when only_near is not null and not internal.is_near(words, first_word, last_word, only_near) then true
            when not_near is not null and internal.is_near(words, first_word, last_word, not_near)
                then not coalesce(internal.is_near(words, first_word, last_word, always_near), false)
            else false
        end as is_vetoed
    from (select domain, text_no, sentence_no, words from query_table(sentence_relation))
    inner join (from candidates where needs_check) as candidates using (domain, text_no, sentence_no)
    inner join query_table(pattern_relation) using (pattern_no)
    where not list_contains(list_transform(forms[2:-2], lambda form, i: form <> words[first_word + i]), true)
)

select * exclude (needs_check)
from (select *, false as is_vetoed from candidates where not needs_check union all from checked);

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
        spellings.library_key,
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
    inner join (from query_table(spelling_relation) where source = 'library') as spellings using (pattern_no)
    left join internal.library_features as taken
        on matches.domain = taken.domain and spellings.library_key = taken.library_key and taken.is_included
    where spellings.language = 'en' or spellings.language = matches.language
),

covering as (
    from senses
    where last_word > first_word or source <> 'library'
)

-- A match gives way to an ignored phrase, and to a longer one around it unless that would overrule the user's word.
-- A word of the library gives way to the same word of the domain.
select senses.* exclude (pattern_no, is_vetoed)
from senses
anti join covering
    on senses.domain = covering.domain
    and senses.text_no = covering.text_no
    and senses.sentence_no = covering.sentence_no
    and senses.first_word >= covering.first_word
    and senses.last_word <= covering.last_word
    and senses.kind not in ('ignored', 'vetoed')
    and case
        when covering.kind = 'ignored' then true
        when covering.kind = 'vetoed' then senses.feature = covering.feature and senses.source = 'library'
        when covering.last_word - covering.first_word > senses.last_word - senses.first_word
            then covering.polarity = 0 and covering.kind <> 'product'
        else senses.source = 'library' and covering.source in ('user', 'built_in')
    end
    and (senses.source <> 'user' or (covering.source in ('user', 'built_in') and senses.polarity = 0))
where senses.feature is not null or senses.kind = 'ignored';
