-- What products are made from, without what a few more reviews change: their counts, and which listing leads a pool.
with facts as (
    select
        described_listings.* exclude (reviews, former_id, pooled_with),
        listings.product_id as pool
    from described_listings
    left join listings on coalesce(pooled_with, described_listings.listing_id) = listings.listing_id
)

select concat_ws(' ', sum(hash(facts)), (select count(pooled_with) from described_listings)) as digest
from facts;
