-- Each review's set of related words on each feature. Reviews, products and features go by number, which is faster.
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

create or replace temp table anchors as
select review_no, product_no, feature_no, text_no, sentence_no, first_word, last_word
from internal.feature_anchors
join numbered_features using (domain, feature)
join numbered_reviews using (domain, text_no);

-- A term is a word as it relates to one feature.
create or replace temp table related_terms as
select distinct review_no, product_no, feature_no, hash(word, feature_no) as term from internal.tied_words('anchors');
