-- How often each segment mentions a theme or, for the user's own products, complains of a feature. A pool is the
-- reviews that a topic's segments are drawn from: a product's, or a category's under minus its first product's number.
with members as (
    select review_id, products, is_mine, unnest([product_no, if(misfit_reason is null, -first, null)]) as pool
    from report_reviews
    join report_products using (product_id)
    join report_categories using (category)
    where is_read
),

segmented as materialized (
    select pool, review_id, dimension, value
    from members
    join review_segments using (review_id)
    -- Version 2.0 of one product has nothing to do with version 2.0 of another.
    where (pool > 0 or products = 1 or dimension not in ('version', 'variant'))
        and (dimension <> 'language' or (pool > 0 and is_mine))
),

sizes as (
    select pool, dimension, value, count(*) as size, sum(count(*)) over (partition by pool, dimension) as all_size
    from segmented
    group by pool, dimension, value
    qualify all_size > size
),

compared as (
    select *, count(*) over (partition by pool) as segments from sizes
),

hits as (
    select distinct topic_no, product_no as pool, review_id, 1 as topics, true as is_theme
    from theme_mentions
    join report_product_themes using (theme_id, product_id)
    union all
    select distinct topic_no, -first, review_id, 1, true
    from theme_mentions
    join report_themes using (theme_id)
    join report_categories using (category)
    union all
    select topic_no, product_no, review_id, topics, false
    from votes
    join (select *, count(*) over (partition by product_no) as topics from report_cells where is_mine)
        using (product_id, feature)
    where if(feature = 'overall', share, text_share) < 0.5
),

counts as (
    select
        topic_no,
        pool,
        dimension,
        value,
        topics,
        count(*) as reviews,
        sum(count(*)) over (partition by topic_no, dimension) as all_reviews
    from hits
    join (from segmented semi join sizes using (pool, dimension)) using (pool, review_id)
    -- A theme's words may be known in only one language.
    where not (is_theme and dimension = 'language')
    group by topic_no, pool, dimension, value, topics
)

select
    topic_no,
    dimension,
    internal.shortened(internal.masked(value), 60) as value,
    reviews,
    size,
    reviews / size as share,
    (all_reviews - reviews) / (all_size - size) as share_elsewhere,
    internal.share_differs(reviews, size, all_reviews, all_size, segments * topics) as differs,
    round(-internal.log_tail(reviews, size, all_reviews, all_size), 6) as surprise
from counts
join compared using (pool, dimension, value)
-- Fewer would single out a reviewer, where a kept column names one.
where reviews >= 3 and (pool < 0 or (differs and share > share_elsewhere))
qualify row_number() over (partition by topic_no order by differs desc, reviews desc, dimension, value) <= 12
