from places
semi join batch using (category, feature)
order by category, feature, rank, product_id;
