-- The texts of a batch of pairs.
select text_no, internal.compared_text(title, text) as text
from internal.texts
where text_no in (select unnest([pairs.text_no, earlier_text_no]) from pairs);
