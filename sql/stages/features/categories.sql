select distinct category from products order by category;
