select reviews_to_rate.* exclude (text_no, lot), scores.* exclude (domain, text_no)
from reviews_to_rate
left join (from internal.text_scores where domain = $domain) as scores using (text_no)
where review_no between $first_review and $last_review
order by review_no;
