select
    (select coalesce(max(refresh_no), 0) + 1 from refreshes) as refresh_no,
    make_timestamp(epoch_us(now())) as refreshed_at,
    $labeller as labeller,
    $since::date as since,
    $until::date as until,
    count(*) as reviews
from internal.counted_reviews
where internal.in_window(date, $since::date, $until::date);
