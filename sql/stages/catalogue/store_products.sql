delete from listings;
insert into listings by name from new_listings;

delete from products;
insert into products by name from new_products;

delete from internal.model_names;
insert into internal.model_names by name select distinct * from new_model_names;
