select distinct products.category
from loaded_listings
join listings using (listing_id)
join products using (product_id);
