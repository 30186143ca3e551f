select * exclude (domain, lot)
from reviews_to_rate
where review_no between $first_review and $last_review
order by review_no;
