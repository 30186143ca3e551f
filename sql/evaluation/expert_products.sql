-- An expert's list usually has products that the warehouse lacks. Those are passed over, unless it has nothing else.
create or replace temp table expert_products as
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

select error('None of the experts'' products is in the warehouse: name them by an id or a name from the table products.')
where not exists (from expert_products);

from expert_products;
