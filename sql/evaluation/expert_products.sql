-- An expert's list usually has products that the warehouse lacks. Those are passed over.
with matches as (
    select verdicts.*, listings.product_id from verdicts join listings on listings.listing_id = verdicts.product
    union
    select verdicts.*, listings.product_id from verdicts join listings on lower(listings.name) = lower(verdicts.product)
    union
    select verdicts.*, products.product_id from verdicts join products on lower(products.name) = lower(verdicts.product)
)

select product_id, internal.feature_named(matches.feature) as feature, avg(merit) as merit
from matches
group by 1, 2;
