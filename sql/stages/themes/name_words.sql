-- The words of products' names. A name of one word is taken for a brand.
with names as (
    select
        product_id,
        category,
        regexp_split_to_array(lower(name), '[ /,()''-]+') as name_words,
        regexp_split_to_array(lower(coalesce(brand, '')), '[ /,()''-]+') as brand_words
    from products
    semi join searches using (category)
)

select distinct
    category,
    product_id,
    word,
    list_contains(brand_words, word) or name_words = [word] as is_brand
from (select *, unnest(name_words || brand_words) as word from names)
