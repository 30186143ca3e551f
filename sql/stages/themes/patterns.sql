select
    theme_patterns.*,
    found_themes.category,
    found_themes.polarity
from internal.theme_patterns
join internal.found_themes using (theme_id)
order by pattern_no
