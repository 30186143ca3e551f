select distinct
    theme_id,
    unnest(pattern_nos) as pattern_no
from internal.theme_matches
