with ranked as (
    select category, feature, count(*) as ranked_products, sum(mentions)::bigint as mentions
    from report_cells
    where rank is not null
    group by all
)

select
    report_features.*,
    coalesce(ranked_products, 0) as ranked_products,
    coalesce(ranked.mentions, 0) as mentions,
    feature_stats.sentences,
    feature_stats.positive_subjective as positive,
    feature_stats.negative_subjective as negative,
    feature_stats.rff,
    feature_stats.importance,
    drivers.stars_gap,
    drivers.margin
from report_features
join feature_stats using (category, feature)
left join ranked using (category, feature)
left join star_drivers($category::varchar) as drivers using (category, feature)
order by category, position, feature;
