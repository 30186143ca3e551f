-- The names in each category that has texts to be linked. A category with no names has a row with no product.
select
    category,
    product_id,
    display_name,
    alias,
    coalesce(is_inferred, false) as is_inferred,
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
from (select distinct category from unlinked_texts)
left join known_names using (category)
order by all;
