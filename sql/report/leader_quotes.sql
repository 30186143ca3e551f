select cell_no, kind, parts, source
from report_quoted
where rank <= $ranks and kind in ('praise', 'complaint')
qualify place = min(place) over (partition by cell_no, kind)
order by cell_no, kind;
