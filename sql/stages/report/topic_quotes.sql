select topic_no, kind, rival_no, rival, is_clear, text, mark_start, mark_end, language, source
from report_quotes
semi join chosen using (topic_no)
order by topic_no, kind, turn, merit desc, rival_no, rival
