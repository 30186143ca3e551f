create table misfits (
    product_id varchar not null,
    reason varchar not null
);
comment on table misfits is 'A product that is set aside because it is not of its category''s kind, such as a book among cameras.';
comment on column misfits.product_id is 'The product. It has opinions and votes, but no ranks or feature ratings.';
comment on column misfits.reason is 'Why it is set aside.';

-- The user's word on whether a listing's product is a misfit.
create table internal.misfit_choices (
    listing_id varchar not null,
    is_misfit boolean not null
);

drop table internal.text_scores;

-- What a text's wording suggests, in stars, for each column of the word weights.
create table internal.word_scores (
    text_no integer not null,
    scores float[] not null
);

-- The statistical model's result on the scale of 0 (one star) to 1 (five), before comparisons.
create table internal.estimates (
    product_id varchar not null,
    feature varchar not null,
    score double not null,
    error double not null,
    model_error double,
    -- The score before the product's own ratings of the feature move it.
    text_score double not null,
    shrinkage double,
    writers integer not null,
    ratings integer,
    rating_share double
);

-- For overall, `mentions` counts the reviews with stars, and the rest is null.
create table internal.star_moments (
    product_id varchar not null,
    feature varchar not null,
    mentions integer not null,
    complaints double,
    share_share double,
    rest_rest double,
    stars_stars double,
    share_rest double,
    share_stars double,
    rest_stars double
);

-- The weights of the view review_ratings. Those with no domain and feature serve every other.
create table internal.review_weights (
    domain varchar,
    feature varchar,
    with_stars boolean not null,
    -- A list for each of the chances that a rating is above 1, 2, 3 and 4.
    weights double[][] not null
);

-- Estimates that take the place of that view's own: those of the paper's estimators, or of an earlier release.
create table internal.listed_estimates as
select
    review_id,
    unnest(names) as feature,
    unnest(hundredths) / 100 as estimate
from internal.review_estimates
join internal.counted_reviews using (review_id)
join products using (product_id)
join category_domains using (category)
join (select domain, list(feature order by position) as names from features group by domain) using (domain)
where len(hundredths) = len(names);

drop table internal.review_estimates;
alter table internal.listed_estimates rename to review_estimates;

-- The texts in which the views of review selection count words.
create table internal.sampled_reviews as
select distinct
    domain,
    unnest(min_by(text_no, md5(review_id), 4000)) as text_no
from internal.counted_reviews
join products using (product_id)
join category_domains using (category)
group by domain;

-- These are now views.
drop table comprehensiveness;
drop table feature_vocabulary;

drop view if exists internal.feature_anchors;
drop macro table if exists internal.tied_words;
drop macro if exists internal.is_meaningful;
drop macro if exists internal.fifth_of;
drop macro if exists internal.log_odds;
drop macro if exists internal.share_of;

alter table rankings add column is_leader boolean;
update rankings set is_leader = rank = 1;
alter table nodes add column share_error double;
update nodes set share_error = sqrt((praise + 1) * (complaints + 1) / (praise + complaints + 2) ** 3);
alter table feature_stats add column halo double;
alter table feature_stats add column mentions_to_rank integer default 1;
alter table feature_stats add column mentions_to_lead integer default 1;

comment on table votes is 'A review''s one vote on a feature, however many sentences it spends on it. It ignores the date window. A copy has none.';
comment on column votes.share is 'How much of the vote is praise, from 0 to 1. A rating, where there is one, decides it: one star is 0 and five are 1.';
comment on column votes.weight is 'How much the vote counts, up to 1: the confidence of its labels, or 1 for overall.';
comment on table nodes is 'A product in the graph of one feature. Every product with any evidence, unless it is a misfit, has a row for every feature.';
comment on column nodes.mentions is 'Its own reviews that vote on the feature.';
comment on column nodes.prior_praise is 'The further wins that the model gives it, for its silent reviews and from its category.';
comment on column nodes.prior_complaints is 'The further losses.';
comment on column nodes.strength is 'Its Bradley-Terry strength by pRank: the odds of its score, before too few mentions hold that down.';
comment on column nodes.score is 'Its score, as in rankings. With no mentions it rests on its overall standing alone.';
comment on column nodes.share_error is 'The standard error of its share of praise, (praise + 1) / (praise + complaints + 2).';
comment on column edges.wins is 'Its wins in the graph: one ballot a review, weighted by confidence and to the worth of one vote, with owners'' bias removed.';
comment on table rankings is 'The default ranking, of the products with enough evidence on the feature. The others are in unranked.';
comment on column rankings.score is 'How satisfied its reviewers are with the feature, from 0 (one star) to 1 (five). It is not the share of praise: as far as the feature has a halo, those who are silent on it count at their overall verdict.';
comment on column rankings.mentions is 'Its own reviews that vote on the feature.';
comment on column rankings.is_leader is 'Whether it is first, or follows so closely that it cannot be told from the first. A product that is ranked alone is no leader.';
comment on column feature_stats.importance is 'Importance of Feature: the percentage of the top tenth overall that is also in its top tenth, by rankings. Products that tie share places. Null for overall.';
comment on column feature_stats.halo is 'How far the feature follows products'' overall standing: a correlation, from 0 to 1. Null for overall.';
comment on column feature_stats.mentions_to_rank is 'The mentions that a product needs to be ranked on the feature.';
comment on column feature_stats.mentions_to_lead is 'The mentions that it needs to take one of the first three places.';
comment on column feature_ratings.estimate is 'The mean rating from 1 to 5: each reviewer''s own where there is one, or else the ranking''s estimate in stars.';
comment on column feature_ratings.mentions is 'Those that give an opinion of it. With none, and no own ratings, the estimate rests on how the product is liked overall.';
