select wanted_texts.*
from wanted_texts
anti join internal.matched_texts using (domain, text_no)
order by wanted_texts.text_no
