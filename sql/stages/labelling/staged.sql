-- The first new texts of the file that is being loaded: about as many as can be labelled while it loads.
with new_texts as (
    select min(row_no) as row_no, max(text_length) as bytes
    from staged_rows
    anti join internal.texts using (text_hash)
    group by text_hash
),

-- Even the smallest load leaves time for some.
budget as (
    select least($most_bytes, 300_000 + sum(text_length) / 4) as most_bytes from staged_rows
),

first_texts as (
    select row_no from new_texts, budget
    qualify sum(bytes) over (order by row_no) <= most_bytes
)

select text_hash as review_key, title, text
from staged_rows
semi join first_texts using (row_no)
order by row_no;
