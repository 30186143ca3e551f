-- A theme's id or label as an id. A label may stand in several categories, and the product's is taken.
create or replace macro internal.theme_named(typed, product) as (
    select case
        when len(found.ids) = 1 then found.ids[1]
        when found.ids is null
            then error(concat('There is no theme "', typed, '": give an id or a label from the table themes.'))
        else error(concat('"', typed, '" could be several themes: give one of the ids ', array_to_string(found.ids[:10], ', ')))
    end
    from (
        select list(themes.theme_id order by themes.theme_id) as ids
        from themes
        where themes.theme_id::varchar = typed::varchar or (
            lower(themes.label) = lower(typed::varchar) and (product is null or themes.category = (
                select products.category from products where products.product_id = internal.product_named(product)
            ))
        )
    ) as found
);

-- The products of a theme's category, or the one that is named.
create or replace macro internal.theme_products(theme, product) as table
select
    themes.theme_id,
    products.product_id
from themes
join products using (category)
where themes.theme_id = internal.theme_named(theme, product)
    and (product is null or products.product_id = internal.product_named(product));

-- The rows of a relation with `product_id`, `review_id` and `sentence_no`, each with its sentence as a quote.
create or replace macro internal.quoted(mentions) as table
with placed as materialized (
    select given.*, counted.rating, counted.text_no
    from query_table(mentions) as given
    join internal.counted_reviews as counted using (product_id, review_id)
)

select
    placed.* exclude (text_no),
    internal.masked(wanted.text) as quote
from placed
join internal.sentence_texts_of('placed') as wanted using (text_no, sentence_no);
