-- The features that each category is ranked on.
create table category_domains (
    category varchar not null,
    domain varchar not null
);
comment on table category_domains is 'The domain whose features a category is ranked on.';
comment on column category_domains.category is 'The category.';
comment on column category_domains.domain is 'The domain''s name.';

create table features (
    domain varchar not null,
    feature varchar not null,
    label varchar not null,
    description varchar,
    position integer not null
);
comment on table features is 'A feature of a domain that is in use. Every domain also has overall, which is not listed.';
comment on column features.domain is 'The domain''s name.';
comment on column features.feature is 'The feature''s name, as other tables give it.';
comment on column features.label is 'Its name for display.';
comment on column features.description is 'What it covers.';
comment on column features.position is 'Its place in the domain''s file, from 1.';

create table feature_words (
    domain varchar not null,
    feature varchar,
    phrase varchar not null,
    kind varchar not null,
    only_near varchar[] not null,
    not_near varchar[] not null,
    always_near varchar[] not null
);
comment on table feature_words is 'A word or phrase of a domain that is in use. Its plurals and other spellings match too.';
comment on column feature_words.domain is 'The domain''s name.';
comment on column feature_words.feature is 'The feature that it speaks of: overall for the product itself, null for an ignored phrase.';
comment on column feature_words.phrase is 'The phrase, in lower case. A # stands for any number.';
comment on column feature_words.kind is 'word (names the feature), implied (implies it), product (names the product) or ignored.';
comment on column feature_words.only_near is 'Unless empty, the phrase counts only within five words of one of these.';
comment on column feature_words.not_near is 'The phrase does not count within five words of one of these.';
comment on column feature_words.always_near is 'The phrase counts within five words of one of these, whatever not_near says.';

-- Each spelling of each row of `feature_words`. It is looked up by its end words, with their numbers masked:
-- first the longer (the anchor), then the other, which lies `reach` words after it or, below zero, before it.
create table internal.feature_spellings (
    domain varchar not null,
    spelling_no integer not null,
    feature varchar,
    kind varchar not null,
    words varchar[] not null,
    anchor varchar not null,
    reach integer not null,
    other_end varchar not null,
    ends_suffice boolean not null,
    only_near varchar[] not null,
    not_near varchar[] not null,
    always_near varchar[] not null
);

-- The domains in use, each with a digest of its spellings.
create table internal.domains (
    domain varchar not null,
    digest varchar not null
);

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

-- Where a text speaks of another product without naming it, as in "my old camera".
create table internal.unnamed_rivals (
    domain varchar not null,
    text_no integer not null,
    sentence_no integer not null,
    first_word integer not null,
    last_word integer not null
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
