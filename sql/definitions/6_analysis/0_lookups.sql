-- These turn what an analyst typed into a key, or fail with the choices. A typing slip must not look like an empty answer.
-- In every macro, columns are qualified, because a bare name would mean the argument of that name.

create or replace macro internal.product_named(typed) as (
    with candidates as (
        select listings.product_id, 1 as looseness from listings where listings.listing_id = typed::varchar
        union
        select products.product_id, case when lower(products.name) = lower(typed::varchar) then 2 else 3 end
        from products
        where contains(' ' || lower(products.name) || ' ', ' ' || lower(typed::varchar) || ' ')
    ),

    closest as (
        from candidates qualify candidates.looseness = min(candidates.looseness) over ()
    )

    select case
        when typed is null or len(found.ids) = 1 then found.ids[1]
        when found.ids is null
            then error(concat('There is no product "', typed, '": give an id or a name from the table products.'))
        else error(concat('"', typed, '" could be several products: give one of the ids ', array_to_string(found.ids[:10], ', ')))
    end
    from (select list(closest.product_id order by closest.product_id) as ids from closest) as found
);

create or replace macro internal.choice(kind, typed, choices) as
    case
        when typed is null or list_contains(choices, typed) then typed
        else coalesce(
            list_filter(choices, lambda choice: lower(choice) = lower(typed))[1],
            error(concat('There is no ', kind, ' "', typed, '": choose from ', array_to_string(list_sort(choices)[:40], ', '), '.'))
        )
    end;

create or replace macro internal.feature_named(typed) as (
    select internal.choice('feature', typed::varchar, known.names)
    from (select list(distinct feature_stats.feature) as names from feature_stats) as known
);

create or replace macro internal.category_named(typed) as (
    select internal.choice('category', typed::varchar, known.names)
    from (select list(distinct products.category) as names from products) as known
);

-- The products within a price range and a price quartile.
create or replace macro internal.products_within(min_price, max_price, price_quartile) as table
select products.*
from products
left join price_quartiles on price_quartiles.product_id = products.product_id
where (min_price is null or products.price >= min_price)
    and (max_price is null or products.price <= max_price)
    and case
        when price_quartile is null then true
        when price_quartile in (1, 2, 3, 4) then price_quartiles.quartile = price_quartile
        else error('The price quartile must be 1 (the cheapest), 2, 3 or 4.')
    end;
