from raised
order by p_value, product_id, theme_id, segment
