from report_segments
semi join chosen using (topic_no)
order by topic_no, surprise desc, reviews desc, dimension, value
