-- The reviews that are no copies, within the latest refresh's date window.
create or replace view internal.ranked_reviews as
select counted.*
from internal.counted_reviews as counted
join (from refreshes order by refresh_no desc limit 1) as latest
    on internal.in_window(counted.date, latest.since, latest.until)
where not counted.is_copy;
