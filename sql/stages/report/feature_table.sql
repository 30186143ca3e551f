with ranked as (
    select
        category,
        feature,
        count(rank) as ranked_products,
        count(*) filter (is_leader) as leaders,
        count(*) filter (cause = 'too few') as too_few,
        count(*) filter (cause = 'misfit') as misfits,
        count(*) - count(rank) as unranked
    from report_cells
    group by all
)

select
    report_features.*,
    ranked.* exclude (category, feature),
    drivers.stars_gap,
    drivers.margin
from report_features
join ranked using (category, feature)
left join star_drivers($category::varchar) as drivers using (category, feature)
order by category, position, feature
