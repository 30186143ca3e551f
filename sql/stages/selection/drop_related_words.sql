drop table related_words;
drop table numbered_reviews;
drop table numbered_features;
