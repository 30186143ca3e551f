select
    $file as file,
    staged_cells.line,
    field,
    concat('"', left(internal.masked(split_part(value, chr(31), 1)), 80), '" ', readings.problem) as reason
from staged_cells
inner join readings using (field, value)
semi join staged_rows using (row_no)
anti join returning_rows using (row_no)
where readings.problem is not null
order by staged_cells.row_no, field;
