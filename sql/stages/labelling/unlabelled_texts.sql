select
    text_no as review_key,
    title,
    text
from internal.texts
anti join internal.labelled_texts using (text_no)
where text_no between $first_text and $last_text
order by text_no;
