-- A product's id stands for all its listings.
create or replace temp table removed_listings as
select listing_id
from listings
where product_id in (select id from chosen_products) or listing_id in (select id from chosen_products);

-- Each posting with the review that it counts towards: the one of its product that has its id.
create or replace temp table counted_postings as
with counted as (
    select
        counted_reviews.review_id,
        counted_reviews.product_id,
        postings.input_id
    from internal.counted_reviews
    inner join internal.postings using (listing_id, text_no)
    where starts_with(counted_reviews.review_id, postings.input_id)
    qualify row_number() over (partition by counted_reviews.review_id order by length(postings.input_id) desc) = 1
)

select
    postings.listing_id,
    postings.input_id,
    postings.text_no,
    counted.review_id
from internal.postings
inner join listings using (listing_id)
left join counted on listings.product_id = counted.product_id and postings.input_id = counted.input_id;

create or replace temp table removed_postings as
with chosen as (
    select * from counted_postings where review_id in (select id from chosen_reviews)
)

select * from counted_postings semi join chosen using (input_id, text_no)
union
select * from counted_postings semi join removed_listings using (listing_id);

delete from internal.postings
using removed_postings
where postings.listing_id = removed_postings.listing_id and postings.input_id = removed_postings.input_id;

-- What only reviews said of a listing goes with its last review.
delete from internal.listing_facts
where
    listing_id in (select removed_listings.listing_id from removed_listings)
    or (not from_products_file and listing_id not in (select postings.listing_id from internal.postings));

-- A review with a copy on a listing that stays is not gone.
with remaining as (
    select * from counted_postings anti join removed_postings using (listing_id, input_id)
)

select count(distinct review_id) as removed
from removed_postings
anti join remaining using (review_id)
anti join remaining as copies using (input_id, text_no);
