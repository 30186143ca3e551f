-- One vote for each review and feature. Sums are of whole percents and decimals, so their order cannot change them.
create or replace temp table new_votes as
with polar as (
    select review_id, feature, polarity, round(100 * confidence)::integer as percent
    from opinions
    where polarity <> 0
),

-- Every opinion speaks of the product as a whole too.
opinion_votes as (
    select
        review_id,
        case when grouping(feature) = 1 then 'overall' else feature end as feature,
        coalesce(sum(percent) filter (polarity > 0), 0) / sum(percent) as share,
        max(percent) / 100 as weight
    from polar
    group by grouping sets ((review_id, feature), (review_id))
    having sum(percent) > 0 and feature is distinct from 'overall'
),

-- Counting opinions cannot tell "a bit slow" from "never again". The stars that the wording suggests can, given enough words.
wordings as (
    select
        counted.review_id,
        'overall' as feature,
        least(1, greatest(0, ($usual_rating + scores.word_scores[1] - 1) / 4)) as share,
        0.9 * scores.known_words / (scores.known_words + 8) as trust
    from internal.counted_reviews as counted
    join products using (product_id)
    join category_domains using (category)
    join internal.text_scores as scores using (domain, text_no)
    where scores.known_words > 0
),

text_votes as (
    select
        review_id,
        feature,
        round(coalesce(trust * wordings.share + (1 - trust) * opinion_votes.share, opinion_votes.share), 4) as share,
        weight
    from opinion_votes
    left join wordings using (review_id, feature)
),

own_ratings as (
    select review_id, product_id, unnest(map_entries(own_ratings), recursive := true)
    from internal.counted_reviews
    where $own_ratings
),

-- A review that is not in English casts no vote, with its stars or without.
ratings as (
    from (
        select review_id, 'overall' as feature, rating from internal.counted_reviews
        union all
        select own_ratings.review_id, features.feature, own_ratings.value
        from own_ratings
        join products using (product_id)
        join category_domains using (category)
        join features on features.domain = category_domains.domain and features.feature = own_ratings.key
    )
    semi join (from internal.counted_reviews join internal.labelled_texts using (text_no) where is_english) using (review_id)
    where rating is not null
),

-- Ratings and text are on different scales, so a rating is worth the share of praise that such reviewers write.
-- Where few have done both, it leans on the straight line from 1 star (none) to 5 (all).
rating_shares as (
    select
        feature,
        rating,
        (coalesce(sum(text_votes.share::decimal(9, 6)), 0) + 30 * (rating - 1) / 4) / (count(text_votes.share) + 30) as share
    from ratings
    left join text_votes using (review_id, feature)
    group by feature, rating
),

rating_votes as (
    select review_id, feature, rating, share from ratings join rating_shares using (feature, rating)
)

select
    review_id,
    counted.product_id,
    feature,
    round(coalesce((text_votes.share + 4 * rating_votes.share) / 5, text_votes.share, rating_votes.share), 4) as share,
    if(rating_votes.share is null, text_votes.weight, 1) as weight,
    text_votes.share as text_share,
    rating_votes.rating
from text_votes
full join rating_votes using (review_id, feature)
join internal.counted_reviews as counted using (review_id);
