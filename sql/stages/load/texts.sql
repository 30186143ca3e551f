-- Numbered by listing, so that a query on one product reads few blocks of the tables that are in order of text_no.
with new_texts as (
    select
        text_hash,
        min(listing_id) as first_listing,
        min(row_no) as row_no
    from changed_postings
    anti join internal.texts using (text_hash)
    group by text_hash
),

numbered as (
    select
        *,
        row_number() over (order by first_listing, row_no) + coalesce(greatest(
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
left join (from changed_postings where edited_text is not null) as edited on numbered.row_no = edited.row_no
order by numbered.text_no;
