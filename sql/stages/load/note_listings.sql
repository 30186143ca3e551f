-- The listings that this connection has loaded, new or not, so that a domain can apply to just their categories.
create temp table if not exists loaded_listings (listing_id varchar);
insert into loaded_listings select distinct listing_id from staged_rows;
