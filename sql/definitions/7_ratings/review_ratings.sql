-- What is known of a review's rating of a feature: its product's estimates, its own verdict and vote, and its wording.
create or replace view internal.review_terms as
with known as (
    select
        review_id,
        product_id,
        domain,
        features.feature,
        reviewed.rating is not null as with_stars,
        own_ratings[features.feature] as own_rating,
        scores,
        coalesce(standing.text_score, verdict.share, 0.75) as overall,
        coalesce(estimates.text_score, overall) as score,
        coalesce(verdict.share, overall) as mood,
        coalesce(verdict.text_share, mood) as tone,
        coalesce(vote.weight * vote.text_share, 0) as praise,
        coalesce(vote.weight * (1 - vote.text_share), 0) as complaint
    from internal.counted_reviews as reviewed
    join products using (product_id)
    join category_domains using (category)
    left join (select review_id, share, text_share from votes where feature = 'overall') as verdict using (review_id)
    left join (select product_id, text_score from internal.estimates where feature = 'overall') as standing
        using (product_id)
    left join internal.word_scores using (text_no)
    join features using (domain)
    left join internal.estimates as estimates using (product_id, feature)
    left join (select review_id, feature, weight, text_share from votes) as vote using (review_id, feature)
)

select
    review_id,
    product_id,
    domain,
    feature,
    with_stars,
    own_rating,
    scores is not null as has_wording,
    [1, score, overall, mood, mood ** 2, tone, praise, complaint, praise * mood, complaint * mood]
    || coalesce(scores, []) as terms
from known;

-- Four logistic regressions give the chances of a rating above 1, 2, 3 and 4. The estimate is where they cross a half.
create or replace view review_ratings as
with weighed as (
    select
        described.*,
        list_reverse_sort([1.0, 0.0] || list_transform(
            coalesce(trained.weights, general.weights),
            lambda each: 1 / (1 + exp(-list_dot_product(each, terms[:len(each)])))
        )) as at_least,
        len(list_filter(at_least, lambda chance: chance > 0.5)) as whole,
        whole - 0.5 + (at_least[whole] - 0.5) / (at_least[whole] - at_least[whole + 1]) as median
    from internal.review_terms as described
    left join internal.review_weights as trained
        on trained.domain = described.domain and trained.feature = described.feature
            and trained.with_stars = described.with_stars and described.has_wording
    left join (from internal.review_weights where domain is null) as general
        on general.with_stars = described.with_stars
)

select
    review_id,
    product_id,
    feature,
    coalesce(listed.estimate, round(least(5, greatest(1, median)), 2)) as estimate,
    said.review_id is not null as mentioned,
    own_rating
from weighed
left join internal.review_estimates as listed using (review_id, feature)
left join (select distinct review_id, feature from opinions) as said using (review_id, feature);
comment on view review_ratings is 'A review''s estimated rating of each feature of its domain, mentioned or not.';
comment on column review_ratings.review_id is 'The review.';
comment on column review_ratings.product_id is 'The reviewed product.';
comment on column review_ratings.feature is 'The feature.';
comment on column review_ratings.estimate is 'The rating from 1 to 5 that its writer is as likely to be above as below. It is not read from own_rating.';
comment on column review_ratings.mentioned is 'Whether the review speaks of the feature.';
comment on column review_ratings.own_rating is 'The reviewer''s own rating of the feature, if the input has one.';
