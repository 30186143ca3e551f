from report_cells semi join chosen using (product_no) order by topic_no
