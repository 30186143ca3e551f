-- Reviews, products and features go by number, which is faster.
create or replace temp table numbered_features as
select (row_number() over ())::integer as feature_no, domain, feature from features;

create or replace temp table numbered_reviews as
select
    (row_number() over (order by review_id))::integer as review_no,
    (dense_rank() over (order by product_id))::integer as product_no,
    review_id,
    product_id,
    domain,
    text_no
from internal.domain_reviews;

-- A term is a word as it relates to one feature.
create or replace temp table related_terms (review_no integer, product_no integer, feature_no integer, term ubigint);

create or replace temp table related_reviews (feature_no integer, reviews bigint);
