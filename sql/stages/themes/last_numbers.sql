select
    (select coalesce(max(theme_id), 0) from internal.found_themes) as last_theme,
    (select coalesce(max(pattern_no), 0) from internal.theme_patterns) as last_pattern
