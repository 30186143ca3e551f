from report_informative where product_no between $first and $last order by cell_no, rank;
