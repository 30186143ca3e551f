select min(text_no) as first_text, max(text_no) as last_text
from query_table($table)
group by text_no // $texts_in_batch
order by first_text;
