-- How many of the words that a quarter of its category's names share a product's names have, against the median.
-- It is null where names have no such words, as with restaurants.
with name_words as (
    select distinct
        category,
        product_id,
        unnest(regexp_extract_all(lower(listings.name), '\pL{2,}')) as word
    from listings
    join feature_gaps using (product_id)
),

named as (
    select
        category,
        product_id,
        count(*) over (partition by category) as products
    from (select distinct category, product_id from name_words)
),

common_words as (
    select
        category,
        word,
        count(*) / any_value(products) as share
    from name_words
    join named using (category, product_id)
    group by all
    having share >= 0.25 and count(*) > 1
),

sums as (
    select
        category,
        product_id,
        coalesce(sum(share), 0) as shared
    from name_words
    left join common_words using (category, word)
    group by all
)

select
    product_id,
    shared / nullif(median(shared) over (partition by category), 0) as ratio,
    if(ratio > 1, 1, ratio) as likeness
from sums;
