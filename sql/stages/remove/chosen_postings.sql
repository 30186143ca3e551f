-- A review goes with its other versions, its postings on other listings, and the reviews that copy it.
with chosen as (
    select *
    from internal.counted_reviews
    where review_id in (select id from chosen_reviews) or copy_of in (select id from chosen_reviews)
),

listed as (
    select * from internal.listed_postings inner join listings using (listing_id)
),

counted as (
    select listed.*
    from listed
    inner join chosen using (listing_id, text_no)
    where
        (chosen.review_id = listed.input_id or starts_with(chosen.review_id, listed.input_id || '@'))
        and chosen.source is not distinct from listed.source
)

select posting_no, true as is_review from listed semi join counted using (input_id, text_hash, id_scope)
union
select posting_no, true from listed
where exists (
    from counted
    where
        (counted.product_id, counted.input_id, counted.source)
        is not distinct from (listed.product_id, listed.input_id, listed.source)
        and (listed.merged_by = 'reviews' or not internal.is_short_number(listed.input_id))
)
union
select postings.rowid, false
from internal.postings
inner join chosen_listings using (listing_id)
where chosen_listings.source is null or chosen_listings.source = postings.source;
