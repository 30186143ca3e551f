delete from internal.sentences where text_no not in (select text_no from internal.texts);
delete from internal.labelled_texts where text_no not in (select text_no from internal.texts);

-- Batches go by bytes, not by reviews, so that memory does not depend on how long the reviews are.
with sizes as (
    select text_no, strlen(text) + coalesce(strlen(title), 0) + 100 as bytes
    from internal.texts
    anti join internal.labelled_texts using (text_no)
),

unlabelled as (
    select text_no, sum(bytes) over (order by text_no rows unbounded preceding) // $most_bytes as batch_no
    from sizes
)

select min(text_no) as first_text, max(text_no) as last_text, count(*) as texts
from unlabelled
group by batch_no
order by batch_no;
