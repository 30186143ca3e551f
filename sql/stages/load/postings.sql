select
    changed_postings.* exclude (edited_title, edited_text, is_edit, is_new),
    texts.text_no,
    $file_hash as file_hash,
    (select coalesce(max(load_no), 0) + 1 from internal.postings) as load_no
from changed_postings
inner join internal.texts as texts using (text_hash);
