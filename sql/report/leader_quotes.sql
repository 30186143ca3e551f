select cell_no, kind, parts, source
from report_quoted
where rank <= $ranks and kind in ('praise', 'complaint') and turn = 1 and is_clear
order by cell_no, kind;
