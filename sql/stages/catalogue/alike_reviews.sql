select bucket, review_id, min(earlier_id) as earlier_id
from copy_candidates
semi join (from internal.compared_texts where is_alike) using (text_no, earlier_text_no)
group by all;
