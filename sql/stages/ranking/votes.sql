-- One vote for each review and feature. Sums are of whole percents and decimals, so their order cannot change them.
-- The steps are apart because DuckDB can spill one large table at a time in far less memory than several.
create or replace temp table opinion_sums as
with polar as (
    select review_id, product_id, feature, polarity, round(100 * confidence)::integer as percent
    from opinions
    where polarity <> 0
)

select
    review_id,
    product_id,
    feature,
    sum(percent * (polarity > 0)::integer)::integer as praise,
    sum(percent)::integer as total,
    max(percent) as surest
from polar
where percent > 0
group by all;

-- Every opinion speaks of the product as a whole too.
create or replace temp table overall_opinions as
select review_id, sum(praise) / sum(total) as share, max(surest) / 100 as weight
from opinion_sums
group by review_id;

-- Counting opinions cannot tell "a bit slow" from "never again". The stars that the wording suggests can, given enough words.
create or replace temp table wordings as
select
    domain,
    text_no,
    least(1, greatest(0, ($usual_rating + word_scores[1] - 1) / 4)) as share,
    0.9 * known_words / (known_words + 8) as trust
from internal.text_scores
where known_words > 0;

-- A review that is not in English casts no vote, with its stars or without.
create or replace temp view english_texts as
select text_no from internal.labelled_texts where is_english;

create or replace temp table feature_stars as
select review_id, product_id, feature, own_rating as rating
from internal.own_feature_ratings
semi join english_texts using (text_no)
where $own_ratings;

create or replace temp table unblended_votes as
select
    review_id,
    product_id,
    'overall' as feature,
    round(coalesce(trust * wordings.share + (1 - trust) * overall_opinions.share, overall_opinions.share), 4) as text_share,
    weight,
    if(english_texts.text_no is null, null, reviews.rating) as rating
from internal.domain_reviews as reviews
left join english_texts using (text_no)
left join wordings using (domain, text_no)
left join overall_opinions using (review_id)
where weight is not null or (english_texts.text_no is not null and reviews.rating is not null);

insert into unblended_votes
select review_id, product_id, feature, round(praise / total, 4), surest / 100, rating
from (from opinion_sums where feature <> 'overall')
full join feature_stars using (review_id, product_id, feature);

drop table opinion_sums;
drop table overall_opinions;
drop table wordings;
drop table feature_stars;

-- Ratings and text are on different scales, so a rating is worth the share of praise that such reviewers write.
-- Where few have done both, it leans on the straight line from 1 star (none) to 5 (all).
create or replace temp table rating_shares as
select
    feature,
    rating,
    (coalesce(sum(text_share::decimal(9, 6)), 0) + 30 * (rating - 1) / 4) / (count(text_share) + 30) as rating_share
from unblended_votes
where rating is not null
group by feature, rating;

create or replace temp view new_votes as
select
    review_id,
    product_id,
    feature,
    round(coalesce((text_share + 4 * rating_share) / 5, text_share, rating_share), 4) as share,
    if(rating is null, weight, 1) as weight,
    text_share,
    rating
from unblended_votes
left join rating_shares using (feature, rating);
