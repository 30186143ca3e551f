from report_cells where rank is not null and place <= $places order by category, feature, place
