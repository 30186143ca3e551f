-- The texts of the reviews that come or go.
select product_id, text_no from internal.counted_reviews anti join hashed_ids using (postings_hash)
union all
select product_id, text_no from distinct_reviews;
