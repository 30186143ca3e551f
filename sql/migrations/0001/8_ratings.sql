create table feature_vocabulary (
    domain varchar not null,
    feature varchar not null,
    phrase varchar not null,
    kind varchar not null,
    sentences bigint not null,
    distance double,
    nearest_core varchar
);
comment on table feature_vocabulary is 'The core and expanded words of Long et al., counted in a fixed sample of each domain''s reviews.';
comment on column feature_vocabulary.domain is 'The domain''s name.';
comment on column feature_vocabulary.feature is 'The feature.';
comment on column feature_vocabulary.phrase is 'A word or phrase, as reviewers write it.';
comment on column feature_vocabulary.kind is
    'core (a domain''s word with at least 1% of the feature''s mentions), rare (one with less) or expanded (found beside a core word).';
comment on column feature_vocabulary.sentences is 'The sampled sentences that have it.';
comment on column feature_vocabulary.distance is 'An expanded word''s normalised Google distance from the feature: 0 if always together, 1 if unrelated.';
comment on column feature_vocabulary.nearest_core is 'The core word that gives that distance.';

create table comprehensiveness (
    review_id varchar not null,
    product_id varchar not null,
    feature varchar not null,
    distance double not null,
    rank integer not null,
    selected boolean not null,
    information double not null
);
comment on table comprehensiveness is 'How fully a review covers a feature, by Equation 3 of Long et al. A review with no word of the feature has no row.';
comment on column comprehensiveness.review_id is 'The review.';
comment on column comprehensiveness.product_id is 'The reviewed product.';
comment on column comprehensiveness.feature is 'The feature.';
comment on column comprehensiveness.distance is 'The bits that the product''s other reviews say of the feature and this one does not.';
comment on column comprehensiveness.rank is 'Its place among the product''s reviews on the feature, from 1. Ties go by review_id.';
comment on column comprehensiveness.selected is 'Whether it is in the top 20% of them, rounded up.';
comment on column comprehensiveness.information is 'The bits that it says of the feature itself.';

-- What the default estimator needs of each text, so that its words are read once. Confidences are in percent.
create table internal.text_scores (
    domain varchar not null,
    text_no integer not null,
    sentences integer not null,
    praise integer not null,
    complaint integer not null,
    opening integer not null,
    closing integer not null,
    known_words integer not null,
    -- What its wording suggests, in stars, for each column of the word weights that the domain uses.
    word_scores double[] not null
);

-- A review's estimates in one row, in the order of its domain's features. The view review_ratings spreads them out.
create table internal.review_estimates (
    review_id varchar not null,
    hundredths smallint[] not null,
    mentioned boolean[] not null
);

create table feature_ratings (
    product_id varchar not null,
    feature varchar not null,
    estimate double not null,
    estimate_low double not null,
    estimate_high double not null,
    reviews bigint not null,
    mentions bigint not null,
    own_ratings bigint not null
);
comment on table feature_ratings is 'A product''s rating on a feature, from its reviews in the date window.';
comment on column feature_ratings.product_id is 'The product.';
comment on column feature_ratings.feature is 'The feature.';
comment on column feature_ratings.estimate is 'The mean rating from 1 to 5: each reviewer''s own where there is one, or else the one expected from the review.';
comment on column feature_ratings.estimate_low is 'The low end of its 90% interval.';
comment on column feature_ratings.estimate_high is 'The high end of that interval.';
comment on column feature_ratings.reviews is 'The reviews behind it, whether or not they mention the feature.';
comment on column feature_ratings.mentions is 'Those that mention it. With none, and no own ratings, the estimate rests on how the product is liked overall.';
comment on column feature_ratings.own_ratings is 'Those whose writers rated the feature themselves.';
