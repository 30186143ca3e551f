from report_products
where slug is not null and product_id = coalesce($product::varchar, product_id)
order by product_no;
