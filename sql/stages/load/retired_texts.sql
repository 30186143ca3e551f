select max(text_no) as text_no
from internal.texts
anti join internal.postings using (text_no)
having count(*) > 0;
