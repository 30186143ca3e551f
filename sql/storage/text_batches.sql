with numbered as (
    select text_no, row_number() over (order by text_no) - 1 as place
    from (select distinct text_no from query_table($table))
)

select min(text_no) as first_text, max(text_no) as last_text
from numbered
group by place // $texts_in_batch
order by first_text;
