from report_cells where product_no between $first and $last order by topic_no
