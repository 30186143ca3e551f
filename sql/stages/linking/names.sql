-- The names in each category that has texts to be linked.
select
    category,
    product_id,
    display_name,
    alias,
    coalesce(brand, '') as brand,
    coalesce(series, []) as series,
    coalesce(prefix, '') as prefix,
    coalesce(code, '') as code,
    coalesce(variant, []) as variant,
    coalesce(tags, []) as tags,
    coalesce(part_number, '') as part_number,
    coalesce(year, '') as year,
    generation,
    size,
    coalesce(accessory, '') as accessory,
    coalesce(is_place, false) as is_place
from known_names
where category in (select category from unlinked_texts)
order by all;
