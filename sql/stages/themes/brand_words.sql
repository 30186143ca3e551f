-- A name of one word is taken for a brand.
with brands as (
    select
        category,
        product_no,
        unnest(regexp_split_to_array(lower(concat(brand, ' ', if(contains(name, ' '), '', name))), '[ /,()''-]+')) as word
    from products
    join product_numbers using (product_id, category)
)

select distinct
    category,
    product_no,
    word_id
from brands
semi join searches using (category)
join internal.vocabulary using (word)
