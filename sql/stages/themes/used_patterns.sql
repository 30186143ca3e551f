select distinct unnest(pattern_nos) as pattern_no
from internal.theme_matches
semi join internal.theme_labels using (theme_id)
