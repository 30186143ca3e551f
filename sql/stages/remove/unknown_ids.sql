select 'review' as kind, id
from chosen_reviews
where id not in (select review_id from internal.counted_reviews)
union
select 'product' as kind, id
from chosen_products
where id not in (select listing_id from listings union select product_id from listings)
order by all;
