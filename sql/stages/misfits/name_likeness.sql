-- How many of the words that a quarter of its category's names share a product's names have, against the median.
-- It is null where names have no such words, as with restaurants. Where many lack them, as many hotels lack "hotel",
-- that is not strange, so the likeness is at least twice the share of the other products that have as few.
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
        round(coalesce(sum(share), 0), 6) as shared
    from name_words
    left join common_words using (category, word)
    group by all
)

select
    product_id,
    case when median(shared) over peers > 0 then least(1, greatest(
        shared / median(shared) over peers,
        2 * (count(*) over (peers order by shared) - 1) / (count(*) over peers - 1)
    )) end as likeness
from sums
window peers as (partition by category);
