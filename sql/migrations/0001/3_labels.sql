-- The labeller's output. It depends on neither the domain nor the catalogue, so a new word or product costs a join.
-- The lists run parallel to `words`. The rules label whole sentences, and leave the last four lists null.
create table internal.sentences (
    text_no integer not null,
    sentence_no integer not null,
    text varchar not null,
    is_comparative boolean not null,
    polarity tinyint not null,
    confidence float not null,
    words varchar[] not null,
    starts integer[] not null,
    -- Signed confidence in percent: praise or the winner above zero, a complaint or the loser below.
    polarities tinyint[],
    sides tinyint[],
    -- The offset to the word's grammatical head.
    heads tinyint[],
    -- The chance, in percent, that the word names what an opinion is about.
    targets tinyint[]
);

-- The texts that the current labeller has read. One that is not English has no sentences.
create table internal.labelled_texts (
    text_no integer not null,
    is_english boolean not null
);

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

-- The work that each stage has done, with a digest of what it depended on. A review whose digest differs is done again.
create table internal.matched_texts (
    domain varchar not null,
    text_no integer not null,
    digest varchar not null
);

create table internal.linked_texts (
    product_id varchar not null,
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
    span_end integer not null,
    text_no integer not null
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
comment on column opinions.text_no is 'The warehouse''s own number for the review''s text. It can change between loads.';

create table comparisons (
    review_id varchar not null,
    product_id varchar not null,
    sentence_no integer not null,
    feature varchar not null,
    winner_id varchar not null,
    loser_id varchar not null,
    confidence float not null,
    span_start integer not null,
    span_end integer not null,
    text_no integer not null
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
comment on column comparisons.text_no is 'The warehouse''s own number for the review''s text. It can change between loads.';
