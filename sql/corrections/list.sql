select correction_no, text, feature, polarity, count(distinct review_id) as reviews
from corrections
left join internal.corrected_sentences using (correction_no)
left join internal.counted_reviews using (text_no)
group by all
order by correction_no;
