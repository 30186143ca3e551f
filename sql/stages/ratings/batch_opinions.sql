-- Position 0 is the product as a whole.
select review_no - $first_review as row, coalesce(position, 0) as position, percent
from opinions_to_rate
where review_no between $first_review and $last_review;
