-- Every listing with the best that is known of it, and the listing whose reviews it repeats, if there is one.
with facts as (
    select
        coalesce(split_id, listing_id) as listing_id,
        first(name order by from_products_file desc, name) filter (name <> '') as name,
        first(brand order by from_products_file desc, brand) filter (brand <> '') as brand,
        first(category order by from_products_file desc, category) filter (category <> '') as category,
        first(price order by from_products_file desc, price) filter (price is not null) as price,
        first("group" order by from_products_file desc, "group") filter ("group" <> '') as "group",
        first(parent_id order by from_products_file desc, parent_id) filter (parent_id <> '') as parent_id
    from internal.listing_facts
    left join internal.split_listings using (listing_id, source)
    group by all
),

sizes as (
    select listing_id, count(*) as reviews
    from internal.listed_postings
    group by listing_id
),

-- Pairing each copy with the largest listing that carries it keeps the work linear in the number of copies.
originals as (
    select input_id, text_hash, id_scope, max((reviews, listing_id))[2] as original_id
    from internal.listed_postings
    join sizes using (listing_id)
    group by input_id, text_hash, id_scope
    having count(*) > 1
),

overlaps_with_larger as (
    select listing_id, original_id, count(*) as shared
    from internal.listed_postings
    join originals using (input_id, text_hash, id_scope)
    where listing_id <> original_id
    group by listing_id, original_id
),

-- A listing follows one other at most, so a stray review cannot bridge two products.
pools as (
    select sizes.listing_id, max((shared, original_id))[2] as pooled_with
    from overlaps_with_larger
    join sizes using (listing_id)
    left join facts using (listing_id)
    left join facts as original on original_id = original.listing_id
    -- A minority that two brands share was misfiled.
    where
        shared * 2 > reviews
        or (shared >= 3 and shared * 5 >= reviews and coalesce(lower(facts.brand) = lower(original.brand), true))
    group by sizes.listing_id
),

known as (
    from facts
    full join sizes using (listing_id)
    left join pools using (listing_id)
),

-- "Cameras" and "cameras" are one category, spelled as most of its listings spell it.
spellings as (
    select category, first(category) over (partition by lower(category) order by count(*) desc, category) as spelling
    from known
    where category is not null
    group by category
),

categorised as (
    select known.* replace (spelling as category)
    from known
    left join spellings using (category)
),

-- A listing with no category takes that of its kin: the listings that share its group, its parent or its reviews.
ties as (
    select listing_id, category, unnest(['group ' || "group", 'listing ' || parent_id,
        'listing ' || pooled_with, 'listing ' || listing_id]) as tie
    from categorised
),

kin_categories as (
    select listing_id, min(kin_category) as category
    from ties
    join (select tie, min(category) as kin_category from ties group by tie) using (tie)
    where ties.category is null
    group by listing_id
),

-- Failing that, it joins the warehouse's one category, if most listings are in it.
only_category as (
    select min(category) as category
    from categorised
    having count(distinct category) = 1 and count(category) * 2 >= count(*)
)

select
    categorised.* replace (
        coalesce(categorised.category, kin_categories.category, (from only_category), 'all') as category,
        coalesce(reviews, 0) as reviews
    ),
    listings.product_id as former_id
from categorised
left join kin_categories using (listing_id)
left join listings using (listing_id)
order by listing_id;
