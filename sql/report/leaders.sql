from report_cells
where rank is not null
qualify row_number() over (partition by category, feature order by rank, product_id) <= $places
order by category, feature, rank, product_id;
