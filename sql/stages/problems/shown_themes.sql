-- The domain file's [themes] table maps a theme's label or id to a name, or to false. Themes of one name are merged.
with entries as (
    select domain, lower(entry.key) as key, entry.value
    from internal.domains, json_each(domains.themes) as entry
),

named as (
    select
        found.theme_id as found_id,
        found.category,
        found.polarity,
        found.specificity,
        found.family_id,
        coalesce(by_id.value, by_label.value) as wanted,
        coalesce(wanted ->> '$', found.label) as label
    from (from internal.found_themes join internal.theme_labels using (theme_id)) as found
    left join category_domains using (category)
    left join entries as by_id on by_id.domain = category_domains.domain and by_id.key = found.theme_id::varchar
    left join entries as by_label on by_label.domain = category_domains.domain and by_label.key = found.label
)

select
    found_id,
    min(found_id) over same_name as theme_id,
    category,
    polarity,
    max(if(wanted is null, round(specificity::double, 2), 1)) over same_name as specificity,
    min(family_id) over same_name as family_id,
    arg_min(label, (wanted is null, found_id)) over same_name as label
from named
where json_type(wanted) is distinct from 'BOOLEAN'
window same_name as (partition by category, polarity, lower(label))
