-- Every listing with the best that is known of it, and the listing whose reviews it repeats, if there is one.
with facts as (
    select
        listing_id,
        first(name order by from_products_file desc, name) filter (name <> '') as name,
        first(brand order by from_products_file desc, brand) filter (brand <> '') as brand,
        first(category order by from_products_file desc, category) filter (category <> '') as category,
        first(price order by from_products_file desc, price) filter (price is not null) as price,
        first("group" order by from_products_file desc, "group") filter ("group" <> '') as "group",
        first(parent_id order by from_products_file desc, parent_id) filter (parent_id <> '') as parent_id
    from internal.listing_facts
    group by listing_id
),

sizes as (
    select listing_id, count(*) as reviews
    from internal.postings
    group by listing_id
),

-- Pairing each copy with the largest listing that carries it keeps the work linear in the number of copies.
originals as (
    select input_id, text_hash, max((reviews, listing_id))[2] as original_id
    from internal.postings
    join sizes using (listing_id)
    group by input_id, text_hash
    having count(*) > 1
),

overlaps_with_larger as (
    select listing_id, original_id, count(*) as shared
    from internal.postings
    join originals using (input_id, text_hash)
    where listing_id <> original_id
    group by listing_id, original_id
),

-- A listing follows one other at most, so a stray review cannot bridge two products.
pools as (
    select listing_id, max((shared, original_id))[2] as pooled_with
    from overlaps_with_larger
    join sizes using (listing_id)
    where shared * 2 > reviews or (shared >= 3 and shared * 5 >= reviews)
    group by listing_id
)

select
    listing_id,
    facts.name,
    facts.brand,
    facts.category,
    facts.price,
    facts."group",
    facts.parent_id,
    pools.pooled_with,
    coalesce(sizes.reviews, 0) as reviews,
    listings.product_id as former_id
from facts
full join sizes using (listing_id)
left join pools using (listing_id)
left join listings using (listing_id)
order by listing_id;
