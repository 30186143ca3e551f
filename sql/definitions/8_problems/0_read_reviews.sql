-- The reviews that could mention a theme. Shares are taken of these, so stars with no text dilute nothing.
create or replace view internal.read_reviews as
select
    counted.review_id,
    counted.product_id,
    counted.text_no,
    counted.rating,
    counted.date,
    counted.kept['version'] as version,
    labelled.language,
    counted.source,
    labelled.is_incentivised,
    counted.kept
from internal.counted_reviews as counted
join internal.labelled_texts as labelled using (text_no)
where labelled.language is not null and not counted.is_copy;
