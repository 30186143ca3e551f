delete from category_domains;
delete from features;
delete from feature_words;
delete from internal.feature_spellings;
delete from internal.domains;
