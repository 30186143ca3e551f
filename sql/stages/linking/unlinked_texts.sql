from wanted_texts
anti join internal.linked_texts using (product_id, text_no)
order by text_no;
