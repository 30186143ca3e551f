alter table features add column about varchar default 'product';
comment on column features.about is
    'product, or seller for delivery and the seller of goods. What is said of those counts for no other feature, nor for overall.';

-- The [themes] table of the domain's file, as JSON.
alter table internal.domains add column themes varchar;

-- As in internal.aspect_terms.
alter table internal.feature_mentions add column is_other boolean default false;
alter table internal.feature_mentions add column side float default 0;
alter table internal.feature_mentions add column phrase_start smallint;
alter table internal.feature_mentions add column phrase_end smallint;
