from report_trends semi join chosen using (topic_no)
