delete from listings;
insert into listings by name from new_listings;

delete from products;
insert into products by name from new_products;
