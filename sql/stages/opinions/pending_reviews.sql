select (row_number() over (order by text_no, review_id))::integer as review_no, *
from voting_reviews
anti join internal.extracted_reviews using (review_id)
order by review_no;
