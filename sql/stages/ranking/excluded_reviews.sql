-- Most reviews count, so leaving these out is quicker than keeping the others in.
select review_id
from internal.counted_reviews
where is_copy
    or not internal.in_window(date, $since::date, $until::date)
    or product_id in (select misfits.product_id from misfits)
    or review_id in (select held_out.review_id from held_out);
