insert into internal.retired_texts
select max(text_no)
from internal.texts
anti join internal.postings using (text_no)
having count(*) > 0;

delete from internal.texts
where text_no not in (select postings.text_no from internal.postings);
