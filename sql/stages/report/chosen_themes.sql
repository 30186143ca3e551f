from report_product_themes
semi join chosen using (product_no)
where on_product_page
order by product_no, polarity, priority
