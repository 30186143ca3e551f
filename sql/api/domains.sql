select category, domain from category_domains order by category;
