select * from chosen_listings;
