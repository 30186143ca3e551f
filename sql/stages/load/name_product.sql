update staged_rows set name = $name, listing_id = if($has_ids, listing_id, $name);
