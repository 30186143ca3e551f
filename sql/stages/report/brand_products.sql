with extremes as (
    select
        product_no,
        list({label: label, anchor: anchor} order by lead desc, position) filter (verdict = 'strength')[:3]
            as strengths,
        list({label: label, anchor: anchor} order by lead, position) filter (verdict = 'weakness')[:3] as weaknesses
    from report_cells
    where brand = $brand::varchar and feature <> 'overall' and not is_thin
    group by product_no
)

select report_cells.*, coalesce(strengths, []) as strengths, coalesce(weaknesses, []) as weaknesses
from report_cells
left join extremes using (product_no)
where brand = $brand::varchar and feature = 'overall' and slug is not null
order by category, place
