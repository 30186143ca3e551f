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

-- The reviews that could mention a theme, of one product or of the whole category, and whether each does.
create or replace macro internal.theme_reviews(theme, product) as table
with chosen as materialized (
    select internal.theme_named(theme, product) as theme_id, internal.product_named(product) as product_id
)

select
    read_reviews.*,
    read_reviews.review_id in (
        select theme_mentions.review_id from theme_mentions join chosen using (theme_id)
    ) as is_mention
from chosen
join themes on themes.theme_id = chosen.theme_id
join products on products.category = themes.category and products.product_id = coalesce(chosen.product_id, products.product_id)
join internal.read_reviews on read_reviews.product_id = products.product_id;

-- The rows of a relation with `review_id` and `sentence_no`, each with its sentence as a quote.
create or replace macro internal.quoted(mentions) as table
with placed as materialized (
    select given.*, counted.date, counted.rating, counted.text_no
    from query_table(mentions) as given
    join internal.counted_reviews as counted on counted.review_id = given.review_id
),

-- Without this filter, DuckDB cuts out every sentence before it joins.
wanted as (
    from internal.sentence_texts
    where sentence_texts.text_no in (select placed.text_no from placed)
)

select
    placed.* exclude (text_no),
    internal.masked(wanted.text) as quote
from placed
join wanted using (text_no, sentence_no);
