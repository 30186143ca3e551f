select review_no - $first_review as row, position, own_rating, teaches
from ratings_given
where review_no between $first_review and $last_review;
