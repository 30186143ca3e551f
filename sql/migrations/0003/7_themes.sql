-- Each theme as it was found. It outlives the labels, so that it keeps its id and its label.
-- A theme that no review mentions any more keeps only its id, which is not given out again.
create table internal.found_themes (
    theme_id integer not null,
    category varchar,
    polarity tinyint not null,
    is_vague boolean not null,
    label varchar,
    -- A text that holds the label's words.
    label_text_no integer
);

-- A theme's wordings: two stems that stand near each other, or one stem, given twice. ¬ marks a negated stem.
create table internal.theme_patterns (
    pattern_no integer not null,
    theme_id integer not null,
    one varchar not null,
    other varchar not null,
    -- In a clause with no clear vote, a claim counts if the review has low stars, and a telling one whatever its stars.
    is_claim boolean not null,
    is_telling boolean not null,
    -- A single stem that counts only where it is said of nothing else.
    is_loose boolean not null,
    -- Its cosine with the theme as a whole.
    centrality float not null
);

-- How far each category has been searched for themes, and its size when all of it last was.
create table internal.searched_categories (
    category varchar not null,
    last_text_no integer not null,
    texts integer not null
);

-- The texts that have been matched with their category's patterns, and what was found. is_low: one or two stars.
create table internal.themed_texts (
    category varchar not null,
    text_no integer not null,
    is_low boolean not null
);

create table internal.theme_matches (
    category varchar not null,
    text_no integer not null,
    is_low boolean not null,
    sentence_no integer not null,
    theme_id integer not null,
    pattern_nos integer[] not null,
    first_word smallint not null,
    last_word smallint not null,
    span_start smallint not null,
    span_end smallint not null,
    -- In percent.
    typicality tinyint not null,
    is_wish boolean not null
);

create table themes (
    theme_id integer not null,
    category varchar not null,
    feature varchar,
    polarity tinyint not null,
    label varchar not null,
    is_wish boolean not null,
    is_vague boolean not null,
    reviews bigint not null
);
comment on table themes is 'One specific thing that the reviewers of a category keep saying.';
comment on column themes.theme_id is 'Its number, which stays the same across refreshes.';
comment on column themes.category is 'The category.';
comment on column themes.feature is 'The feature that it is mostly about. Null if there is none.';
comment on column themes.polarity is '-1 for a complaint or a wish, 1 for praise.';
comment on column themes.label is 'Two to six words from its reviews, or the name that the domain file gives it.';
comment on column themes.is_wish is 'Whether it is mostly put as a wish or a request.';
comment on column themes.is_vague is
    'Whether it leaves out what is wrong ("poor battery") or with what ("stopped working"). It then ranks lower.';
comment on column themes.reviews is 'The reviews that mention it, over all products and dates.';

create table theme_mentions (
    theme_id integer not null,
    review_id varchar not null,
    product_id varchar not null,
    sentence_no integer not null,
    span_start integer not null,
    span_end integer not null,
    typicality decimal(3, 2) not null
);
comment on table theme_mentions is 'A sentence that says a theme. It ignores the date window.';
comment on column theme_mentions.theme_id is 'The theme.';
comment on column theme_mentions.review_id is 'The review.';
comment on column theme_mentions.product_id is 'The reviewed product.';
comment on column theme_mentions.sentence_no is 'The sentence within the review.';
comment on column theme_mentions.span_start is 'Where the theme''s words start in the sentence, in characters from 0.';
comment on column theme_mentions.span_end is 'Where they end, exclusive.';
comment on column theme_mentions.typicality is 'How well the sentence serves as a quote of the theme, from 0 to 1.';

create table product_themes (
    product_id varchar not null,
    theme_id integer not null,
    polarity tinyint not null,
    priority integer not null,
    reviews bigint not null,
    share double not null,
    share_elsewhere double,
    stars double
);
comment on table product_themes is 'A theme that two or more of a product''s reviews mention, within the date window.';
comment on column product_themes.product_id is 'The product.';
comment on column product_themes.theme_id is 'The theme.';
comment on column product_themes.polarity is '-1 for a complaint, 1 for praise.';
comment on column product_themes.priority is 'Its place among the product''s complaints, or among its praise, from 1.';
comment on column product_themes.reviews is 'The reviews that mention it.';
comment on column product_themes.share is 'Their share of the product''s reviews whose text was read.';
comment on column product_themes.share_elsewhere is 'The same share among the rest of the category. Null with no rivals.';
comment on column product_themes.stars is
    'How far it lowers the product''s mean rating or, if it is praise, raises it. Null where there are no stars.';

create table alerts (
    product_id varchar not null,
    theme_id integer not null,
    label varchar not null,
    segment varchar,
    started date,
    reviews bigint not null,
    expected double not null,
    p_value double not null,
    is_new boolean not null,
    quotes varchar[] not null
);
comment on table alerts is 'A complaint that is far above its usual share of a product''s reviews, lately or in one segment.';
comment on column alerts.product_id is 'The product.';
comment on column alerts.theme_id is 'The theme.';
comment on column alerts.label is 'The theme''s label.';
comment on column alerts.segment is 'The segment, such as version=7.2. Null for a rise among all recent reviews.';
comment on column alerts.started is 'The date of the first review that it counts. Null where reviews have no dates.';
comment on column alerts.reviews is 'The reviews that mention the theme since then, or in the segment.';
comment on column alerts.expected is 'How many would at the share of the earlier reviews, or of the other segments.';
comment on column alerts.p_value is 'The chance of so many by accident, times the number of tests made.';
comment on column alerts.is_new is 'Whether the refresh before did not raise it.';
comment on column alerts.quotes is 'Up to three typical sentences, with e-mail addresses and phone numbers masked.';
