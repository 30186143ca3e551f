alter table features add column about varchar default 'product';
comment on column features.about is
    'product, or seller for the delivery and the seller of goods. What is said of those does not count for overall.';

-- The [themes] table of the domain's file, as JSON.
alter table internal.domains add column themes varchar;

-- As in internal.aspect_terms.
alter table internal.feature_mentions add column is_other boolean default false;
alter table internal.feature_mentions add column side float default 0;
-- The evidence for the feature: the weight of a listed word, plus the model's probability. 1 or more is sure.
alter table internal.feature_mentions add column score float default 1;
alter table internal.feature_mentions add column phrase_start smallint;
alter table internal.feature_mentions add column phrase_end smallint;

-- The library's phrases, stored once for all domains. A spelling is a run of words, joined by spaces.
create table internal.library_phrases (
    library_key varchar not null,
    phrase varchar not null,
    kind varchar not null,
    language varchar not null,
    -- Not zero for a word that is praise in one sense and a complaint in another.
    polarity tinyint not null,
    spellings varchar[] not null
);

-- The feature that each feature of the library counts for in a domain.
create table internal.library_features (
    domain varchar not null,
    library_key varchar not null,
    feature varchar not null,
    -- False where the feature only stands in for it. Then it takes the model's terms, but not the key's words.
    is_included boolean not null
);

-- A domain's own phrases. feature_words becomes a view of these and the library's.
create table internal.domain_phrases as
from feature_words;

drop table feature_words;

-- Each spelling of those phrases. The source is user, built_in or description.
create table internal.domain_spellings (
    domain varchar not null,
    feature varchar,
    kind varchar not null,
    source varchar not null,
    spelling varchar not null,
    only_near varchar[] not null,
    not_near varchar[] not null,
    always_near varchar[] not null
);

insert into internal.domain_spellings by name
select
    domain,
    feature,
    kind,
    'user' as source,
    array_to_string(words, ' ') as spelling,
    only_near,
    not_near,
    always_near
from internal.feature_spellings
where kind <> 'rival';

drop table internal.feature_spellings;

-- What was chosen for a category that the user gave no domain, and from how many reviews. It is kept from one refresh
-- to the next, so that features are only ever added. The category '' stands for all the small ones together.
create table internal.discovered_domains (
    category varchar not null,
    reviews integer not null,
    built_in varchar,
    product varchar[] not null,
    -- Keys of the library, in the order chosen.
    library_keys varchar[] not null,
    -- The words of each feature that the library lacks. The first is its name.
    new_features varchar[][] not null
);
