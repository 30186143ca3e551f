with reviewed as (
    select
        product_id,
        count(*) as reviews,
        avg(rating) as stars,
        min(date) as first_date,
        max(date) as last_date
    from report_reviews
    group by product_id
)

select
    row_number() over (order by category, product_id)::integer as product_no,
    product_id,
    -- An id that stands in for a name: it has digits, and neither a space nor a word.
    name = product_id and regexp_matches(name, '\d{3}|^\d+$|^B0\w{8}$') and not regexp_matches(name, ' |\p{Ll}{4}')
        as is_nameless,
    internal.shortened(if(is_nameless, 'Unnamed listing ' || name, name), 120) as name,
    brand,
    category,
    price,
    -- Only a product with some evidence has a page.
    case
        when reviews > 0 or product_id in (select product_id from nodes)
            then internal.slug_of(products.name, product_id)
    end as slug,
    coalesce(reviews, 0) as reviews,
    stars,
    first_date,
    last_date,
    internal.period_for(last_date - first_date, reviews) as period,
    reviews is not null and (
        product_id in (select product_id from my_products)
        or (select count(distinct product_id) from internal.counted_reviews) = 1
    ) as is_mine,
    misfits.reason as misfit_reason
from products
left join reviewed using (product_id)
left join misfits using (product_id)
where category = coalesce($category::varchar, category)
