create or replace view opinion_details as
select
    opinions.review_id,
    opinions.product_id,
    products.name,
    products.brand,
    products.category,
    opinions.feature,
    opinions.polarity,
    opinions.confidence,
    counted.date,
    counted.source,
    counted.rating,
    counted.kept,
    opinions.sentence_no,
    stored.text as sentence,
    opinions.span_start,
    opinions.span_end,
    opinions.phrase_start,
    opinions.phrase_end
from opinions
join products using (product_id)
join internal.counted_reviews as counted using (review_id)
join internal.sentence_texts as stored on stored.text_no = counted.text_no and stored.sentence_no = opinions.sentence_no;
comment on view opinion_details is 'An opinion with its sentence, and all that it can be sliced by.';
comment on column opinion_details.review_id is 'The review.';
comment on column opinion_details.product_id is 'The reviewed product.';
comment on column opinion_details.name is 'The product''s name.';
comment on column opinion_details.brand is 'Its brand.';
comment on column opinion_details.category is 'Its category.';
comment on column opinion_details.feature is 'The feature, or overall.';
comment on column opinion_details.polarity is '1 for praise, -1 for a complaint, 0 for a mention that casts no vote.';
comment on column opinion_details.confidence is 'The chance that the label is right.';
comment on column opinion_details.date is 'The review''s date.';
comment on column opinion_details.source is 'Its shop or site.';
comment on column opinion_details.rating is 'Its stars.';
comment on column opinion_details.kept is 'The columns named with --keep, as text: kept[''country''].';
comment on column opinion_details.sentence_no is 'The sentence''s place in the review.';
comment on column opinion_details.sentence is 'The sentence.';
comment on column opinion_details.span_start is 'Where the words behind the label start in it, in characters from 0.';
comment on column opinion_details.span_end is 'Where they end, exclusive.';
comment on column opinion_details.phrase_start is 'Where the phrase that carries the opinion starts. Null if none is marked.';
comment on column opinion_details.phrase_end is 'Where it ends, exclusive.';
