create or replace macro theme_quotes(theme, product := null, top := 5) as table
with most_typical as (
    from theme_mentions
    semi join internal.theme_products(theme, product) using (theme_id, product_id)
    qualify row_number() over (partition by review_id order by typicality desc, sentence_no) = 1
    order by typicality desc, review_id
    limit top
)

select
    review_id,
    product_id,
    review_date as date,
    rating,
    sentence_no,
    quote,
    span_start,
    span_end
from internal.quoted('most_typical')
order by typicality desc, review_id;
comment on macro table theme_quotes is 'The most typical sentences of a theme, given by its id or label, one from each review. E-mail addresses and phone numbers are masked. Returns review_id, product_id, date, rating, sentence_no, quote, span_start, span_end.';

create or replace macro theme_timeline(theme, product := null, period := 'month') as table
with chosen as materialized (
    from internal.theme_products(theme, product)
),

days as (
    select date, count(*) as all_reviews from internal.read_reviews semi join chosen using (product_id) group by date
    union all by name
    select review_date as date, count(*) as mentions
    from theme_mentions
    semi join chosen using (theme_id, product_id)
    where is_first
    group by review_date
)

select
    date_trunc(internal.choice('period', period, ['week', 'month', 'quarter', 'year']), date)::date as period_start,
    coalesce(sum(mentions), 0)::bigint as reviews,
    sum(days.all_reviews)::bigint as all_reviews,
    coalesce(sum(mentions), 0) / sum(days.all_reviews) as share
from days
where date is not null
group by 1
order by 1;
comment on macro table theme_timeline is 'How many reviews mention a theme by week, month, quarter or year, for one product or its whole category, over all dates. Returns period_start, reviews, all_reviews, share.';

create or replace macro theme_segments(theme, product := null) as table
with chosen as materialized (
    from internal.theme_products(theme, product)
),

mentioning as (
    select review_id from theme_mentions semi join chosen using (theme_id, product_id) where is_first
),

combinations as (
    select source, language, is_incentivised, kept, count(mentioning.review_id) as hits, count(*) as size
    from internal.read_reviews
    semi join chosen using (product_id)
    left join mentioning using (review_id)
    group by all
),

counts as (
    select dimension, value, sum(hits)::bigint as reviews, sum(size)::bigint as all_reviews
    from internal.by_dimension('combinations')
    group by all
),

compared as (
    select *, sum(reviews) over alike as total, sum(all_reviews) over alike as all_total
    from counts
    window alike as (partition by dimension)
    qualify all_total > all_reviews
)

select
    dimension,
    value,
    reviews,
    all_reviews,
    reviews / all_reviews as share,
    (total - reviews) / (all_total - all_reviews) as share_elsewhere,
    internal.share_differs(reviews, all_reviews, total, all_total, count(*) over ()) as differs
from compared
order by dimension, reviews desc, value;
comment on macro table theme_segments is 'How many reviews mention a theme in each version, variant, country or other segment, over all dates. differs is true where the share differs from that of the dimension''s other values by more than chance, at 5% for all rows together. Returns dimension, value, reviews, all_reviews, share, share_elsewhere, differs.';
