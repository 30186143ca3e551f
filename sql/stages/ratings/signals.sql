-- What the estimators see of each review. Sums are of whole numbers, so their order cannot change them.
create or replace temp table rated_reviews as
select
    (row_number() over (order by domain, product_id, review_id))::integer as review_no,
    (dense_rank() over (order by domain, product_id))::integer as product_no,
    review_id,
    product_id,
    domain,
    text_no,
    rating as stars,
    md5_number_lower(review_id) as lot,
    (($since::date is null or date >= $since::date) and ($until::date is null or date <= $until::date)) is true as in_window
from internal.domain_reviews;

create or replace temp table opinion_sums as
select
    review_no,
    feature,
    sum(if(polarity > 0, round(100 * confidence)::integer, 0))::integer as praise,
    sum(if(polarity < 0, round(100 * confidence)::integer, 0))::integer as complaint
from opinions
join rated_reviews using (review_id)
group by all;

select domain, min(review_no) as first_review, max(review_no) as last_review
from rated_reviews
group by domain
order by domain;
