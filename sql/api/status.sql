select
    (select count(*) from listings) as listings,
    (select count(*) from rejects) as rejects,
    (select count(*) from emptied_fields) as emptied_fields,
    (select count(*) from refreshes) as refreshes,
    latest.refreshed_at,
    latest.since,
    latest.until
from (select 1)
left join (from refreshes order by refresh_no desc limit 1) as latest on true;
