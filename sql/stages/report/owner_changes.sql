-- The user's products against the refresh before, with the greatest change of score first.
select
    report_cells.*,
    previous.rank as previous_rank,
    previous.score as previous_score,
    report_cells.mentions - previous.mentions as new_mentions
from report_cells
join ranking_history as previous using (category, feature, product_id)
where is_mine and report_cells.rank is not null and refresh_no = (select refresh_no - 1 from report_refresh)
order by abs(report_cells.score - previous.score) desc, topic_no
