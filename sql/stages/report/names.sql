-- What the user typed, as the warehouse spells it. Each lookup fails with the choices.
with typed as (
    select
        internal.product_named($product::varchar) as product_id,
        internal.category_named($category::varchar) as category
),

brands as (
    select list(distinct brand) as names from products where brand is not null
)

select
    typed.product_id,
    typed.category,
    (select products.category from products where products.product_id = typed.product_id) as product_category,
    case
        when brands.names is not null then internal.choice('brand', $brand::varchar, brands.names)
        when $brand::varchar is not null
            then error('No product has a brand: load a products file with a brand column.')
    end as brand,
    internal.slug_of(lower($brand::varchar), lower($brand::varchar)) as brand_slug
from typed, brands
