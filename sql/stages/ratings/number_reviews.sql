-- Number a domain's reviews and divide them into batches.
-- A review is read beside its peers: the product's reviews on the same side of the date window. A product with more
-- than a batch of them has several sets of peers, drawn by lot.
create or replace temp table reviews_to_rate as
with drawn as (
    select
        review_id,
        product_id,
        text_no,
        rating as stars,
        md5_number_lower(review_id) as lot,
        (($since::date is null or date >= $since::date) and ($until::date is null or date <= $until::date)) is true
            as in_window
    from internal.domain_reviews
    where domain = $domain
),

parted as (
    select *, lot // $folds % (1 + count(*) over (partition by product_id, in_window) // $batch_reviews) as part
    from drawn
)

select
    (row_number() over (order by product_id, in_window, part, review_id))::integer as review_no,
    (rank() over (order by product_id, in_window, part))::integer as first_peer,
    (lot % $folds)::integer as fold,
    * exclude (part)
from parted;

create or replace temp table opinions_to_rate as
select review_no, position, round(100 * polarity * confidence)::integer as percent
from opinions
join reviews_to_rate using (review_id)
left join (from features where domain = $domain) using (feature);

-- Only so many ratings of a feature teach in each fold, which bounds the time and memory of learning.
create or replace temp table ratings_given as
select
    review_no,
    position,
    own_rating,
    row_number() over (partition by position, fold order by lot, review_id) <= $teachers_a_fold as teaches
from internal.own_feature_ratings
join reviews_to_rate using (review_id)
join features using (domain, feature)
where domain = $domain;

select min(review_no) as first_review, max(review_no) as last_review, count(taught.review_no) > 0 as teaches
from reviews_to_rate
left join (select distinct review_no from ratings_given where teaches) as taught using (review_no)
group by first_peer // $batch_reviews
order by first_review;
