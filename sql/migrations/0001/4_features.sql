-- The features that each category is ranked on.
create table category_domains (
    category varchar not null,
    domain varchar not null
);
comment on table category_domains is 'The domain whose features a category is ranked on.';
comment on column category_domains.category is 'The category.';
comment on column category_domains.domain is 'The domain''s name.';

-- Where a domain's words stand in a text. Word numbers count from 1 and include both ends.
create table internal.feature_mentions (
    domain varchar not null,
    text_no integer not null,
    sentence_no integer not null,
    feature varchar not null,
    first_word integer not null,
    last_word integer not null,
    span_start integer not null,
    span_end integer not null,
    polarity tinyint not null,
    confidence float not null
);

-- The texts already matched, with a digest of the words they were matched on. A text whose digest differs is done again.
create table internal.matched_texts (
    domain varchar not null,
    text_no integer not null,
    digest varchar not null
);

create table opinions (
    review_id varchar not null,
    product_id varchar not null,
    sentence_no integer not null,
    feature varchar not null,
    polarity tinyint not null,
    confidence float not null,
    span_start integer not null,
    span_end integer not null
);
comment on table opinions is 'What a sentence says of one feature of the reviewed product.';
comment on column opinions.review_id is 'The review.';
comment on column opinions.product_id is 'The reviewed product.';
comment on column opinions.sentence_no is 'The sentence within the review.';
comment on column opinions.feature is 'The feature, or overall for a verdict on the product as a whole.';
comment on column opinions.polarity is '1 for praise, -1 for a complaint, 0 for a mention that casts no vote.';
comment on column opinions.confidence is 'The chance that a praise or complaint is labelled right; 0 where there is no vote.';
comment on column opinions.span_start is 'Where the words behind the label start in the sentence, in characters from 0.';
comment on column opinions.span_end is 'Where they end, exclusive.';
