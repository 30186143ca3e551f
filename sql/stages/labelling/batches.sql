-- Batches go by bytes, not by reviews, so that memory does not depend on how long the reviews are.
with unlabelled as (
    select
        text_no,
        sum(strlen(text) + coalesce(strlen(title), 0) + 100) over (order by text_no rows unbounded preceding) as bytes
    from internal.texts
    anti join internal.labelled_texts using (text_no)
)

select
    min(text_no) as first_text,
    max(text_no) as last_text,
    count(*) as texts
from unlabelled
group by bytes // $batch_bytes
order by first_text;
