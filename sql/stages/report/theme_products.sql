from report_product_themes
semi join chosen using (theme_id)
where on_theme_page
order by theme_id, reviews desc, product_no
