insert into category_domains by name from new_categories;
