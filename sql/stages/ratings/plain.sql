delete from internal.review_estimates;
insert into internal.review_estimates
with tones as (
    select review_no, sum(praise - complaint) / (100 + sum(praise + complaint)) as tone from opinion_sums group by all
)
select
    review_id,
    list(round(100 * greatest(1, least(5,
        coalesce(stars, 3.5 + 1.5 * coalesce(tone, 0)) + coalesce((praise - complaint) / (100 + praise + complaint), 0)
    ))) order by position),
    list(praise is not null order by position)
from rated_reviews
join features using (domain)
left join tones using (review_no)
left join opinion_sums using (review_no, feature)
group by review_id;

delete from feature_ratings;
insert into feature_ratings
select
    product_id,
    feature,
    round(avg(coalesce(own_rating, estimate)), 2) as mean,
    round(greatest(1, mean - 1.645 / sqrt(count(*))), 2),
    round(least(5, mean + 1.645 / sqrt(count(*))), 2),
    count(*),
    count(*) filter (mentioned),
    count(own_rating)
from review_ratings
semi join (from rated_reviews where in_window) using (review_id)
group by product_id, feature;

drop table opinion_sums;
drop table rated_reviews;
