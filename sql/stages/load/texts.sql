with new_texts as (
    select
        text_hash,
        min(row_no) as row_no
    from changed_postings
    anti join internal.texts using (text_hash)
    group by text_hash
),

numbered as (
    select
        *,
        row_number() over (order by row_no) + coalesce(greatest(
            (select max(text_no) from internal.texts), (select max(text_no) from internal.retired_texts)
        ), 0) as text_no
    from new_texts
)

select
    numbered.text_no,
    numbered.text_hash,
    if(edited.row_no is null, staged_rows.title, edited_title) as title,
    coalesce(edited_text, staged_rows.text) as text
from staged_rows
inner join numbered using (row_no)
left join (from changed_postings where edited_text is not null) as edited on numbered.row_no = edited.row_no;
