select
    $file as file,
    line,
    if(returning_rows.row_no is null, 'no text', 'removed earlier; --restore brings it back') as reason
from staged_rows
left join staged_values using (row_no)
left join (select distinct row_no from returning_rows) as returning_rows on staged_rows.row_no = returning_rows.row_no
where returning_rows.row_no is not null or (text = '' and title is null and rating is null)
order by line;
