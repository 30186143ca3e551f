-- Number the reviews, and divide each domain's into batches. The tables are in order, so a batch reads only its own rows.
-- A review is read beside its peers: the product's reviews on the same side of the date window. A product with more
-- than a batch of them has several sets of peers, drawn by lot.
create or replace temp table reviews_to_rate as
with drawn as (
    select
        domain,
        review_id,
        product_id,
        text_no,
        rating as stars,
        md5_number_lower(review_id) as lot,
        (($since::date is null or date >= $since::date) and ($until::date is null or date <= $until::date)) is true
            as in_window
    from internal.domain_reviews
),

prices as (
    select product_id, greatest(-1.5, least(1.5, ln(price / median(price) over (partition by category)))) as dearness
    from products
    where price > 0
),

parted as (
    select *, lot // $folds::ubigint % (1 + count(*) over peers // $batch_reviews)::ubigint as part
    from drawn
    window peers as (partition by product_id, in_window)
)

select
    (row_number() over (order by domain, product_id, in_window, part, review_id))::integer as review_no,
    (rank() over (order by domain, product_id, in_window, part))::integer as first_peer,
    (lot % $folds::ubigint)::integer as fold,
    * exclude (part, text_no)
from parted
left join prices using (product_id)
left join internal.text_scores using (domain, text_no)
order by review_no;

create or replace temp table opinions_to_rate as
select review_no, position, round(100 * polarity * confidence)::integer as percent
from opinions
join reviews_to_rate using (review_id)
left join features using (domain, feature)
order by review_no;

-- Only so many ratings of a feature teach in each fold, which bounds the time and memory of learning.
create or replace temp table ratings_given as
select
    review_no,
    position,
    own_rating,
    row_number() over (partition by domain, position, fold order by lot, review_id) <= $teachers_a_fold as teaches
from internal.own_feature_ratings
join reviews_to_rate using (review_id, domain)
join features using (domain, feature)
order by review_no;

select domain, min(review_no) as first_review, max(review_no) as last_review, count(taught.review_no) > 0 as teaches
from reviews_to_rate
left join (select distinct review_no from ratings_given where teaches) as taught using (review_no)
group by domain, first_peer // $batch_reviews
order by first_review;
