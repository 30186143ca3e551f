select distinct text_no, earlier_text_no
from copy_candidates
anti join internal.compared_texts using (text_no, earlier_text_no);
