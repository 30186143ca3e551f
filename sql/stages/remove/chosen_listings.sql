-- A product's id stands for all its listings. Where shops use one id for different products, only one shop's is meant.
with chosen as (
    select listing_id
    from listings
    where product_id in (select id from chosen_products) or listing_id in (select id from chosen_products)
)

select
    listing_id,
    source
from internal.split_listings
where split_id in (select chosen.listing_id from chosen)
union all
select
    listing_id,
    null as source
from chosen
where listing_id not in (select split_id from internal.split_listings);
