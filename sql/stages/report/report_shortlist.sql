-- The places of the sentences from which each list's quotes are chosen.
select
    product_no,
    first,
    unnest(range(
        first, first + least(sentences, case when rival is not null then 1 when kind = 'theme' then $quotes else 5 end)
    ))::integer as place
from report_lists
where kind <> 'fullest'
