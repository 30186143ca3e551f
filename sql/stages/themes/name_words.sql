with words as (
    select product_id, category, brand, unnest(words_of(concat_ws(' ', brand, name))) as word
    from products
    semi join searches using (category)
)

select distinct
    category,
    product_id,
    word,
    coalesce(list_contains(words_of(brand), word), false) as is_brand
from words
