-- Only overall and a whole category's themes have a full chart.
select topic_no, internal.period_label(start, period) as label, reviews, share, ceiling, x, y
from report_points
semi join chosen using (topic_no)
where topic_no in (
    select topic_no from report_cells where feature = 'overall' union all select topic_no from report_themes
)
order by topic_no, start
