with edited_texts as (
    select
        row_no,
        internal.better(is_newer, staged.title, if(erases_title, null, stored.title)) as title,
        if(takes_text, staged.text, stored.text) as text
    from changes
    inner join staged_rows as staged using (row_no)
    inner join internal.texts as stored on changes.stored_text_no = stored.text_no
    where has_other_text
)

select
    changes.* exclude (
        posting_no, is_newer, has_other_text, takes_text, erases_title, has_other_values,
        stored_text_no, stored_text_hash
    ),
    title as edited_title,
    text as edited_text,
    if(has_other_text, internal.text_hash(title, text), stored_text_hash) as text_hash,
    has_other_values or text_hash <> stored_text_hash as is_edit,
    false as is_new
from changes
left join edited_texts using (row_no)
union all by name
select
    *,
    input_id in (
        select known.input_id from known_postings as known semi join refiled_postings using (posting_no)
    ) as is_edit,
    -- A copy on another listing is not new.
    not exists (
        from internal.postings as stored
        where
            stored.input_id = incoming.input_id
            and stored.text_hash = incoming.text_hash
            and (incoming.is_long or not internal.is_short_number(incoming.input_id))
    ) as is_new
from incoming
anti join matches using (row_no)
anti join returning_rows using (row_no);
