-- The words of products' names. A name of one word is taken for a brand.
with words as (
    select product_id, category, brand, name, unnest(words_of(concat_ws(' ', brand, name))) as word
    from products
    semi join searches using (category)
)

select distinct
    category,
    product_id,
    word,
    coalesce(list_contains(words_of(brand), word), false) or words_of(name) = [word] as is_brand
from words
