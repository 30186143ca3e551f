select cell_no, kind, parts, source, is_clear
from report_quoted
where product_no between $first and $last
order by cell_no, kind, turn;
