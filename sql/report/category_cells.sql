from report_cells where product_no between $first and $last order by cell_no;
