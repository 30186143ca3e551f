-- In these macros a null argument means every domain, feature or product.

create or replace macro internal.sample_of(of_domain) as table
from internal.sampled_reviews where domain = coalesce(of_domain, domain);

-- The sentences of a relation with `domain` and `text_no`, from the sample's copy where that has them.
create or replace macro internal.sentences_of(relation) as table
select domain, text_no, sentence_no, language, word_ids, heads
from internal.sampled_sentences
join query_table(relation) using (text_no)
union all
select domain, text_no, sentence_no, language, word_ids, heads
from internal.sentences
join (from query_table(relation) anti join internal.sampled_sentences using (text_no)) using (text_no);

-- Core and expanded words (Long et al., section 4.2.2). A document is a sentence.
create or replace macro internal.vocabulary_of(of_domain, of_feature) as table
with drawn as (
    from internal.sample_of(of_domain)
),

documents as materialized (
    select domain, text_no, sentence_no, word_ids from internal.sentences_of('drawn') where language is not null
),

mentions as materialized (
    select distinct domain, feature, text_no, sentence_no, word_ids[first_word:last_word] as phrase
    from documents
    join (from internal.feature_mentions where text_no in (select text_no from drawn))
        using (domain, text_no, sentence_no)
),

phrases as materialized (
    select
        domain,
        feature,
        phrase,
        count(*) as sentences,
        case when 100 * count(*) >= sum(count(*)) over (partition by domain, feature) then 'core' else 'rare' end as kind
    from mentions
    group by domain, feature, phrase
),

words as not materialized (
    select domain, text_no, sentence_no, unnest(list_distinct(word_ids)) as word_id from documents
),

-- A word of a core phrase stands beside that phrase by construction.
candidates as (
    select domain, word_id, sentences
    from (select domain, word_id, count(*) as sentences from words group by all having sentences >= 8)
    anti join (select domain, unnest(phrase) as word_id from phrases where kind = 'core') using (domain, word_id)
    semi join (from internal.vocabulary where regexp_matches(word, '\pL.|.\pL|\p{Sc}')) using (word_id)
),

core as materialized (
    select *, row_number() over () as core_no
    from phrases
    where kind = 'core' and feature <> 'overall' and feature = coalesce(of_feature, feature)
),

-- One review cannot make an expanded word by repeating it.
pairs as (
    select core_no, word_id, count(*) as together
    from (
        select core_no, text_no, unnest(list_distinct(word_ids)) as word_id
        from mentions
        join core using (domain, feature, phrase)
        join documents using (domain, text_no, sentence_no)
    )
    group by all
    having count(distinct text_no) >= 8
),

distances as (
    select
        domain,
        feature,
        [word_id] as phrase,
        'expanded' as kind,
        candidates.sentences,
        core.phrase as nearest_core,
        round(
            ln(greatest(candidates.sentences, core.sentences) / together)
            / nullif(ln(total / least(candidates.sentences, core.sentences)), 0),
            6
        ) as distance
    from pairs
    join core using (core_no)
    join candidates using (domain, word_id)
    join (select domain, count(*) as total from documents group by domain) using (domain)
    where distance < 0.4
)

from phrases
where feature <> 'overall' and feature = coalesce(of_feature, feature)
union all by name
from distances
anti join phrases using (domain, feature, phrase)
qualify row_number() over (partition by domain, feature, phrase order by distance, nearest_core) = 1;

create or replace view feature_vocabulary as
with numbered as materialized (
    from internal.vocabulary_of(null, null)
),

spelled as materialized (
    select
        word_ids,
        string_agg(word, ' ' order by word_no) as words
    from (
        select word_ids, unnest(word_ids) as word_id, generate_subscripts(word_ids, 1) as word_no
        from (select distinct phrase as word_ids from numbered)
    )
    join internal.vocabulary using (word_id)
    group by word_ids
)

select
    domain,
    feature,
    own.words as phrase,
    kind,
    sentences,
    distance,
    nearest.words as nearest_core
from numbered
join spelled as own on own.word_ids = numbered.phrase
left join spelled as nearest on nearest.word_ids = numbered.nearest_core;
comment on view feature_vocabulary is 'The core and expanded words of Long et al., counted on demand in a fixed sample of each domain''s reviews.';
comment on column feature_vocabulary.domain is 'The domain''s name.';
comment on column feature_vocabulary.feature is 'The feature.';
comment on column feature_vocabulary.phrase is 'A word or phrase, as reviewers write it.';
comment on column feature_vocabulary.kind is
    'core (it has at least 1% of the feature''s mentions), rare (it has less) or expanded (found beside a core word).';
comment on column feature_vocabulary.sentences is 'The sampled sentences that have it.';
comment on column feature_vocabulary.distance is 'An expanded word''s normalised Google distance from the feature: 0 if always together, 1 if unrelated.';
comment on column feature_vocabulary.nearest_core is 'The core word that gives that distance.';
