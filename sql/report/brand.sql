select versus.* replace (shortened(best_rival, 60) as best_rival), label, anchor
from brand_vs_rivals($brand::varchar, $category::varchar) as versus
join report_features using (category, feature)
order by category, feature <> 'overall', advantage desc nulls last, position;
