create table votes (
    review_id varchar not null,
    product_id varchar not null,
    feature varchar not null,
    share double not null,
    weight double not null,
    text_share double,
    rating double
);
comment on table votes is 'A review''s one vote on a feature, however many sentences it spends on it. It ignores the date window.';
comment on column votes.review_id is 'The review.';
comment on column votes.product_id is 'The reviewed product.';
comment on column votes.feature is 'The feature, or overall for the review as a whole.';
comment on column votes.share is 'How much of the vote is praise, from 0 to 1.';
comment on column votes.weight is 'How much the vote counts, up to 1: the confidence of its labels.';
comment on column votes.text_share is 'The share of praise in the review''s text alone, if that gives an opinion.';
comment on column votes.rating is 'The rating that went into the vote, if any: the stars for overall, the reviewer''s own rating for a feature.';

create table nodes (
    category varchar not null,
    feature varchar not null,
    product_id varchar not null,
    positive bigint not null,
    negative bigint not null,
    mentions bigint not null,
    praise double not null,
    complaints double not null,
    prior_praise double not null,
    prior_complaints double not null,
    strength double not null,
    spread double not null,
    score double not null
);
comment on table nodes is 'A product in the graph of one feature. Every product with any evidence has a row for every feature.';
comment on column nodes.category is 'The category.';
comment on column nodes.feature is 'The feature, or overall.';
comment on column nodes.product_id is 'The product.';
comment on column nodes.positive is 'Subjective sentences of praise: PS in Zhang et al.';
comment on column nodes.negative is 'Subjective sentences of complaint: NS in Zhang et al.';
comment on column nodes.mentions is 'Reviews that vote on this feature of the product, or compare the product on it.';
comment on column nodes.praise is 'Wins over the market: the praise in its votes, weighted.';
comment on column nodes.complaints is 'Losses to the market: the complaint in its votes, weighted.';
comment on column nodes.prior_praise is 'Wins that it starts with: what its overall standing and its silent reviews suggest. For overall, the category''s mean.';
comment on column nodes.prior_complaints is 'Losses that it starts with.';
comment on column nodes.strength is 'Its Bradley-Terry strength by pRank: the odds that an opinion of it is praise.';
comment on column nodes.spread is 'The standard error of the logarithm of strength.';
comment on column nodes.score is 'Its score, as in rankings. With no mentions it rests on the starting point alone.';

create table edges (
    category varchar not null,
    feature varchar not null,
    product_id varchar not null,
    other_id varchar not null,
    positive bigint not null,
    negative bigint not null,
    wins double not null,
    losses double not null
);
comment on table edges is 'The comparisons of one product with another. Those on any feature also count for overall.';
comment on column edges.category is 'The category.';
comment on column edges.feature is 'The feature, or overall.';
comment on column edges.product_id is 'The reviewed product; the winner where a review compares two other products.';
comment on column edges.other_id is 'The product that it is compared with.';
comment on column edges.positive is 'Sentences in its own reviews that put it above the other: PC in Zhang et al.';
comment on column edges.negative is 'Sentences in its own reviews that put it below: NC in Zhang et al.';
comment on column edges.wins is 'Its wins in the graph: one ballot a review, weighted by confidence and worth, with owners'' bias removed.';
comment on column edges.losses is 'Its losses, weighted in the same way.';

create table rankings (
    category varchar not null,
    feature varchar not null,
    product_id varchar not null,
    rank integer not null,
    score double not null,
    rank_low integer not null,
    rank_high integer not null,
    mentions bigint not null
);
comment on table rankings is 'The default ranking. A product that nobody discusses on a feature is in unranked instead.';
comment on column rankings.category is 'The category.';
comment on column rankings.feature is 'The feature, or overall.';
comment on column rankings.product_id is 'The product.';
comment on column rankings.rank is 'Its place, from 1. Equal scores share a place.';
comment on column rankings.score is 'A cautious estimate, from 0 to 1, of the chance that an opinion of it is praise.';
comment on column rankings.rank_low is 'The best place in the 90% interval of its rank.';
comment on column rankings.rank_high is 'The worst place in that interval.';
comment on column rankings.mentions is 'Reviews that vote on this feature of the product, or compare the product on it.';

create table paper_rankings (
    category varchar not null,
    feature varchar not null,
    product_id varchar not null,
    rank integer not null,
    score double not null
);
comment on table paper_rankings is 'The ranking by Algorithm 1 of Zhang et al., on the active labeller''s sentence counts.';
comment on column paper_rankings.category is 'The category.';
comment on column paper_rankings.feature is 'The feature, or overall.';
comment on column paper_rankings.product_id is 'The product.';
comment on column paper_rankings.rank is 'Its place, from 1. Equal scores share a place.';
comment on column paper_rankings.score is 'Its PageRank. The scores of a category and feature add up to 1.';

create table feature_stats (
    category varchar not null,
    feature varchar not null,
    sentences bigint not null,
    positive_subjective bigint not null,
    negative_subjective bigint not null,
    positive_comparative bigint not null,
    negative_comparative bigint not null,
    rff double,
    importance double,
    paper_importance double
);
comment on table feature_stats is 'Tables 3 to 6 of Zhang et al.: how much a feature is discussed, and how much it matters.';
comment on column feature_stats.category is 'The category.';
comment on column feature_stats.feature is 'The feature, or overall for all sentences.';
comment on column feature_stats.sentences is 'Sentences that mention the feature, with or without an opinion.';
comment on column feature_stats.positive_subjective is 'Those that praise it without comparing two products.';
comment on column feature_stats.negative_subjective is 'Those that complain of it without comparing two products.';
comment on column feature_stats.positive_comparative is 'Times that one of them puts the reviewed product above a rival.';
comment on column feature_stats.negative_comparative is 'Times that one of them puts the reviewed product below a rival.';
comment on column feature_stats.rff is 'Relative Feature Fraction: its percentage of all feature sentences. Null for overall.';
comment on column feature_stats.importance is 'Importance of Feature: the percentage of the top tenth overall that is also in its top tenth, by rankings. Null for overall.';
comment on column feature_stats.paper_importance is 'The same, by paper_rankings.';

create table refreshes (
    refresh_no integer not null,
    refreshed_at timestamp not null,
    labeller varchar not null,
    since date,
    until date,
    reviews bigint not null
);
comment on table refreshes is 'A refresh that ranked. One that finds nothing changed writes nothing.';
comment on column refreshes.refresh_no is 'Its number, from 1.';
comment on column refreshes.refreshed_at is 'When it ran, in UTC.';
comment on column refreshes.labeller is 'The labeller: model or rules.';
comment on column refreshes.since is 'The first day of the window that it ranked, if it had one.';
comment on column refreshes.until is 'The last day of that window.';
comment on column refreshes.reviews is 'The reviews in the window.';

create table ranking_history (
    refresh_no integer not null,
    category varchar not null,
    feature varchar not null,
    product_id varchar not null,
    rank integer not null,
    score double not null,
    rank_low integer not null,
    rank_high integer not null,
    mentions bigint not null
);
comment on table ranking_history is 'The rankings as each refresh left them. The table refreshes has its time and window.';
comment on column ranking_history.refresh_no is 'The refresh.';
comment on column ranking_history.category is 'The category.';
comment on column ranking_history.feature is 'The feature, or overall.';
comment on column ranking_history.product_id is 'The product.';
comment on column ranking_history.rank is 'Its place then.';
comment on column ranking_history.score is 'Its score then.';
comment on column ranking_history.rank_low is 'The best place in its 90% interval then.';
comment on column ranking_history.rank_high is 'The worst place in that interval.';
comment on column ranking_history.mentions is 'The reviews behind it then.';
