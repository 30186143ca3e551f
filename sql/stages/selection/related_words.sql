-- Adds a batch of reviews' sets of related words on each feature.
create or replace temp table anchors as
select review_no, product_no, feature_no, text_no, sentence_no, first_word, last_word
from internal.feature_anchors
join numbered_features using (domain, feature)
join numbered_reviews using (domain, text_no)
where text_no between $first_text and $last_text;

insert into related_terms
select distinct review_no, product_no, feature_no, hash(word, feature_no) from internal.tied_words('anchors');

insert into related_reviews
select feature_no, count(distinct review_no) from anchors group by feature_no;

drop table anchors;
