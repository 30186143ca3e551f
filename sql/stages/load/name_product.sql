update staged_rows set name = $name, listing_id = coalesce(listing_id, $name);
