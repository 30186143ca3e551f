-- The first new texts of the file that is being loaded: about as many as can be labelled while it loads.
with new_texts as (
    select min(row_no) as row_no, max(text_length) as bytes
    from staged_rows
    anti join internal.texts using (text_hash)
    group by text_hash
),

first_texts as (
    from new_texts
    qualify sum(bytes) over (order by row_no) <= least($most_bytes, (select sum(text_length) / 4 from staged_rows))
)

select text_hash as review_key, title, text
from staged_rows
semi join first_texts using (row_no)
order by row_no;
