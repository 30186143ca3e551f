create or replace macro informative_reviews(product, feature, n := 5) as table
with asked as materialized (
    select
        internal.product_named(product) as product_id,
        case
            when lower(feature) = 'overall' then error('Reviews are selected by feature: choose one from the table features.')
            else internal.feature_named(feature)
        end as feature_name
),

ranked as (
    from internal.comprehensiveness_of(
        (
            select category_domains.domain
            from asked
            join products on products.product_id = asked.product_id
            join category_domains on category_domains.category = products.category
        ),
        (select asked.feature_name from asked),
        (select asked.product_id from asked)
    )
),

mentions as (
    select opinions.review_id, list(opinions.sentence_no) as sentence_nos
    from opinions
    where opinions.product_id = (select asked.product_id from asked)
        and opinions.feature = (select asked.feature_name from asked)
    group by opinions.review_id
),

best as materialized (
    select ranked.*, mentions.sentence_nos, counted.text_no, counted.rating, counted.date
    from ranked
    join mentions on mentions.review_id = ranked.review_id
    join internal.ranked_reviews as counted on counted.review_id = ranked.review_id
    qualify row_number() over (order by ranked.rank) <= n
),

quoted as (
    select best.text_no, unnest(best.sentence_nos) as sentence_no from best
),

excerpts as (
    select stored.text_no, string_agg(stored.text, ' … ' order by stored.sentence_no) as excerpt
    from internal.sentence_texts_of('quoted') as stored
    group by stored.text_no
)

select
    best.rank,
    best.review_id,
    best.information,
    best.rating,
    best.date,
    texts.title,
    excerpts.excerpt,
    texts.text
from best
join excerpts on excerpts.text_no = best.text_no
join (from internal.texts where text_no in (select best.text_no from best)) as texts on texts.text_no = best.text_no
order by best.rank;
comment on macro table informative_reviews is 'informative_reviews(product, feature, n := 5): the reviews in the date window that say most about a feature of a product, fullest first. A product is an id, a listing''s id, a name, or words that only one name has. Returns rank, review_id, information (in bits), rating, date, title, excerpt (its sentences on the feature) and text.';
