-- A label is chosen again when the text that it was taken from is gone. A theme with no mentions left loses it.
-- One that had no fit phrase is tried again when the whole category is searched.
select
    theme_id,
    if(is_used, category, null) as category,
    polarity,
    is_vague,
    label as former_label
from (
    select *, theme_id in (select theme_id from used_patterns) as is_used
    from internal.found_themes
    where category is not null
)
where not is_used
    or label_text_no not in (select text_no from texts)
    or (label is null and (category in (select category from searches where is_whole) or theme_id > $last_theme))
order by theme_id
