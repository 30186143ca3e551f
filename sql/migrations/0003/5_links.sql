alter table opinions add column phrase_start integer;
alter table opinions add column phrase_end integer;
comment on column opinions.phrase_start is
    'Where the phrase that carries the opinion ("dies by noon") starts in the sentence. Null if none is marked.';
comment on column opinions.phrase_end is 'Where it ends, exclusive.';

create table brand_comparisons (
    review_id varchar not null,
    product_id varchar not null,
    sentence_no integer not null,
    feature varchar not null,
    winner_brand varchar not null,
    loser_brand varchar not null,
    confidence float not null,
    span_start integer not null,
    span_end integer not null
);
comment on table brand_comparisons is
    'One brand, or one of its products, put above another brand on one feature. A brand may be outside the catalogue.';
comment on column brand_comparisons.review_id is 'The review.';
comment on column brand_comparisons.product_id is 'The reviewed product. Its brand can be the winner, the loser or neither.';
comment on column brand_comparisons.sentence_no is 'The sentence within the review.';
comment on column brand_comparisons.feature is 'The feature compared, or overall where the sentence names none for sure.';
comment on column brand_comparisons.winner_brand is 'The brand preferred.';
comment on column brand_comparisons.loser_brand is 'The brand that it is preferred to.';
comment on column brand_comparisons.confidence is 'The labeller''s confidence in the direction.';
comment on column brand_comparisons.span_start is 'Where the rival''s name starts in the sentence, in characters from 0.';
comment on column brand_comparisons.span_end is 'Where it ends, exclusive.';

-- The products as the input names them. The table products adds the names that reviews give.
create table internal.listed_products (
    product_id varchar not null,
    name varchar not null,
    brand varchar,
    category varchar not null,
    price double
);
insert into internal.listed_products by name select product_id, name, brand, category, price from products;
comment on column products.name is
    'A short name for display. Where the input has none, the name that its reviews agree on, or else the id.';

create table internal.inferred_names (
    product_id varchar not null,
    name varchar not null,
    brand varchar,
    -- Its code, or else the name without its brand.
    model varchar not null
);

alter table internal.product_mentions drop column literal_id;
-- The name as written, where the model marked it.
alter table internal.product_mentions alter column name drop not null;
alter table internal.product_mentions add column brand varchar;
-- It names a brand and no model.
alter table internal.product_mentions add column is_brand boolean default false;
-- Whether it is another product than the reviewed one: by the catalogue, and by the wording. Either may not know.
alter table internal.product_mentions add column is_rival boolean default true;
alter table internal.product_mentions add column is_other boolean;

-- The reviews that have their opinions. One whose digest differs is done again.
create table internal.extracted_reviews (
    review_id varchar not null,
    digest ubigint not null
);

create table corrections (
    correction_no integer not null,
    text varchar not null,
    feature varchar,
    polarity tinyint not null
);
comment on table corrections is 'The user''s label for a sentence, wherever it occurs. `reviewdb correct` adds and removes them.';
comment on column corrections.correction_no is 'Its number, in the order in which they were made.';
comment on column corrections.text is 'The sentence, with e-mail addresses and phone numbers masked.';
comment on column corrections.feature is 'The feature, or overall. Null for all that the sentence speaks of.';
comment on column corrections.polarity is '1 for praise, -1 for a complaint, 0 for no vote.';

create table internal.corrected_sentences (
    correction_no integer not null,
    text_no integer not null,
    sentence_no integer not null
);

-- These replace the labeller's votes. A polarity of 0 removes one.
create table internal.corrected_votes (
    domain varchar not null,
    text_no integer not null,
    sentence_no integer not null,
    feature varchar not null,
    polarity tinyint not null,
    span_start integer not null,
    span_end integer not null,
    phrase_start integer,
    phrase_end integer
);
