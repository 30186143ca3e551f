select
    versus.* replace (internal.shortened(best_rival, 60) as best_rival),
    topic_no,
    label,
    anchor,
    versus.mentions < greatest($thin, mentions_to_lead) as is_thin
from brand_vs_rivals($brand::varchar, $category::varchar) as versus
join report_features using (category, feature)
order by category, feature <> 'overall', gap desc nulls last, position
