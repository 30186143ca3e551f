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
comment on column brand_comparisons.feature is 'The feature compared, or overall where the sentence names none.';
comment on column brand_comparisons.winner_brand is 'The brand preferred.';
comment on column brand_comparisons.loser_brand is 'The brand that it is preferred to.';
comment on column brand_comparisons.confidence is 'The labeller''s confidence in the direction.';
comment on column brand_comparisons.span_start is 'Where the rival''s name starts in the sentence, in characters from 0.';
comment on column brand_comparisons.span_end is 'Where it ends, exclusive.';
