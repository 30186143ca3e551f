-- The texts already linked, with a digest of the names they were linked to. A text whose digest differs is done again.
create table internal.linked_texts (
    product_id varchar not null,
    text_no integer not null,
    digest varchar not null
);

-- Where a text names a product: the reviewed one, a rival, or (with no `named_id`) one outside the catalogue.
create table internal.product_mentions (
    product_id varchar not null,
    text_no integer not null,
    sentence_no integer not null,
    first_word integer not null,
    last_word integer not null,
    span_start integer not null,
    span_end integer not null,
    name varchar not null,
    -- The product that the words name, and the one that they mean: reviewers may know their own by another's name.
    literal_id varchar,
    named_id varchar,
    side float
);

create table comparisons (
    review_id varchar not null,
    product_id varchar not null,
    sentence_no integer not null,
    feature varchar not null,
    winner_id varchar not null,
    loser_id varchar not null,
    confidence float not null,
    span_start integer not null,
    span_end integer not null
);
comment on table comparisons is 'One catalogue product put above another, on one feature.';
comment on column comparisons.review_id is 'The review.';
comment on column comparisons.product_id is 'The reviewed product. It can be the winner, the loser or neither.';
comment on column comparisons.sentence_no is 'The sentence within the review.';
comment on column comparisons.feature is 'The feature compared, or overall where the sentence names none.';
comment on column comparisons.winner_id is 'The product preferred.';
comment on column comparisons.loser_id is 'The product that it is preferred to.';
comment on column comparisons.confidence is 'The labeller''s confidence in the direction.';
comment on column comparisons.span_start is 'Where the rival''s name starts in the sentence, in characters from 0.';
comment on column comparisons.span_end is 'Where it ends, exclusive.';
