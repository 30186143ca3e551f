create or replace view reviews as
select
    counted.review_id,
    counted.product_id,
    texts.title,
    texts.text,
    counted.rating,
    counted.date,
    counted.listing_id,
    counted.source,
    coalesce(labelled.language = 'en', case when labelled.is_unread then false end) as is_english,
    counted.own_ratings,
    counted.kept,
    labelled.language,
    counted.is_copy
from internal.counted_reviews as counted
join internal.texts as texts using (text_no)
left join internal.labelled_texts as labelled using (text_no);
comment on view reviews is 'A review, counted once.';
comment on column reviews.review_id is 'The input''s id, or a hash of the review where the input has none.';
comment on column reviews.product_id is 'The reviewed product.';
comment on column reviews.title is 'Its title.';
comment on column reviews.text is 'Its text, with any pros and cons on lines of their own. Empty if it gave only stars or a title.';
comment on column reviews.rating is 'Its stars, on a scale of 1 to 5.';
comment on column reviews.date is 'The day that it was written.';
comment on column reviews.listing_id is 'A listing that it was posted on.';
comment on column reviews.source is 'The shop or site.';
comment on column reviews.is_english is 'Whether its language is English. Null if it has no text, or until a refresh reads it.';
comment on column reviews.language is 'The language of most of its text, as en, es, fr, de, pt, it or nl. Null for any other, whose text casts no vote.';
comment on column reviews.own_ratings is 'The reviewer''s own ratings by feature, from columns such as rating_rooms: own_ratings[''rooms''].';
comment on column reviews.kept is 'Its version, variant and country, and the columns named with --keep, as text: kept[''country''].';
comment on column reviews.is_copy is 'Whether it repeats another review''s long text, and so casts no vote. See the view copies.';
