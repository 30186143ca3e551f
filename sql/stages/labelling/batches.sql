-- Batches go by bytes, not by reviews, so that memory does not depend on how long the reviews are.
-- They are of one size, and as many as keep every thread busy to the end.
with unlabelled as (
    select
        text_no,
        strlen(text) + coalesce(strlen(title), 0) + 100 as bytes
    from internal.texts
    where text_no in (from (select text_no from internal.texts) anti join internal.labelled_texts using (text_no))
),

placed as (
    select
        text_no,
        sum(bytes) over (order by text_no rows unbounded preceding) - bytes as bytes_before,
        sum(bytes) over () as total,
        least(ceil(total / $most_bytes / $threads) * $threads, ceil(total / $least_bytes)) as batches
    from unlabelled
)

select
    min(text_no) as first_text,
    max(text_no) as last_text,
    count(*) as texts
from placed
group by floor(batches * bytes_before / total)
order by first_text;
