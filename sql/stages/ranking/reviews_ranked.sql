select count(*) from ranked_reviews;
