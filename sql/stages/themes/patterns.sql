select
    theme_patterns.* exclude (product_id),
    product_no,
    found_themes.category,
    found_themes.polarity,
    theme_labels.label is not null as has_label
from internal.theme_patterns
join internal.found_themes using (theme_id)
left join product_numbers using (product_id)
left join internal.theme_labels using (theme_id)
order by pattern_no
