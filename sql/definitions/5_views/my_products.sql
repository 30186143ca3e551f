-- A name is matched each time, so a brand's new products are the user's too.
create or replace view my_products as
with candidates as (
    select mine.name as chosen_as, listings.product_id, 1 as looseness
    from internal.mine
    join listings on listings.listing_id = mine.name
    union
    select
        mine.name,
        products.product_id,
        case when lower(mine.name) in (lower(products.name), lower(products.brand)) then 2 else 3 end
    from internal.mine
    join products
        on lower(products.brand) = lower(mine.name)
            or contains(' ' || lower(products.name) || ' ', ' ' || lower(mine.name) || ' ')
),

closest as (
    from candidates qualify looseness = min(looseness) over (partition by chosen_as)
)

select product_id, list(chosen_as order by chosen_as) as chosen_as
from closest
group by product_id;
comment on view my_products is 'A product that --mine names, by its id, its name or its brand.';
comment on column my_products.product_id is 'The product.';
comment on column my_products.chosen_as is 'The names given to --mine that match it.';
