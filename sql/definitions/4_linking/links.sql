create or replace view links as
select
    counted_reviews.review_id,
    counted_reviews.product_id,
    product_mentions.sentence_no,
    sentences.text[product_mentions.span_start + 1:product_mentions.span_end] as written,
    product_mentions.named_id as rival_id,
    rivals.name as rival,
    sentences.text as sentence,
    product_mentions.span_start,
    product_mentions.span_end
from internal.product_mentions
join internal.counted_reviews using (product_id, text_no)
join internal.sentence_texts as sentences using (text_no, sentence_no)
join products as rivals on rivals.product_id = product_mentions.named_id
where product_mentions.named_id <> counted_reviews.product_id;

comment on view links is 'A place where a review names another product of the catalogue.';
comment on column links.review_id is 'The review.';
comment on column links.product_id is 'The reviewed product.';
comment on column links.sentence_no is 'The sentence within the review.';
comment on column links.written is 'The rival''s name as the reviewer wrote it.';
comment on column links.rival_id is 'The product that it names.';
comment on column links.rival is 'That product''s name in the catalogue.';
comment on column links.sentence is 'The whole sentence.';
comment on column links.span_start is 'Where the name starts in the sentence, in characters from 0.';
comment on column links.span_end is 'Where it ends, exclusive.';
