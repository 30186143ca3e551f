-- docs/problems.md explains the tests.
create or replace macro alerts_until(day) as table
-- A review that is dated in the future doesn't move the present.
with present as materialized (
    select coalesce(day::date, max(date) filter (date <= current_date + 1), max(date)) as today
    from internal.counted_reviews
),

complaints as not materialized (
    select theme_id, product_id, review_id, review_date as date, sentence_no, typicality
    from theme_mentions
    semi join (from themes where polarity = -1) using (theme_id)
    where is_first and (day is null or review_date <= day::date)
),

-- A rise may start on any of the last 90 days on which the theme was mentioned.
theme_days as materialized (
    select product_id, theme_id, date, date > today - 30 as is_latest, count(*) as mentions
    from complaints, present
    where date > today - 90 and date <= today
    group by all
),

theme_totals as (
    select product_id, theme_id, count(*) as all_hits
    from complaints
    semi join theme_days using (product_id, theme_id)
    where date <= (select today from present)
    group by all
),

rises as (
    select
        product_id,
        theme_id,
        date,
        all_hits,
        sum(mentions) over (partition by product_id, theme_id order by date desc) as hits,
        sum(mentions * is_latest::integer) over (partition by product_id, theme_id) as latest_hits
    from theme_days
    join theme_totals using (product_id, theme_id)
    where all_hits >= 3
),

-- For each of those days: the product's reviews from that day on, and in all. Earlier days are pooled.
days as (
    select
        product_id,
        date,
        sum(reviews) over (partition by product_id order by date desc) as size,
        sum(reviews) over (partition by product_id) as all_size,
        sum(reviews * is_latest::integer) over (partition by product_id) as latest_size
    from (
        select product_id, greatest(date, today - 90) as date, date > today - 30 as is_latest, count(*) as reviews
        from internal.read_reviews, present
        where read_reviews.date <= today
        group by all
    )
),

-- Segments are compared within a language, since a theme's words may be known in only one.
combinations as (
    select product_id, language, source, is_incentivised, kept, count(*) as reviews
    from internal.read_reviews
    where day is null or date <= day::date
    group by all
),

segment_sizes as materialized (
    select
        product_id,
        language,
        dimension,
        value,
        sum(reviews)::bigint as size,
        sum(sum(reviews)) over (partition by product_id, language, dimension) as all_size
    from internal.by_dimension('combinations')
    where dimension not in ('language', 'incentivised')
    group by product_id, language, dimension, value
    qualify all_size > size
),

described_complaints as materialized (
    select complaints.*, language, source, is_incentivised, kept
    from complaints
    join (from internal.read_reviews semi join segment_sizes using (product_id)) using (review_id, product_id)
),

segment_hits as (
    select
        product_id,
        language,
        dimension,
        value,
        theme_id,
        min(date) as first_date,
        max(date) as last_date,
        count(*) as hits,
        sum(count(*)) over (partition by product_id, language, dimension, theme_id) as all_hits
    from internal.by_dimension('described_complaints')
    where dimension not in ('language', 'incentivised')
    group by product_id, language, dimension, value, theme_id
),

tests as (
    select
        product_id,
        theme_id,
        date as started,
        hits,
        size,
        all_hits,
        all_size,
        latest_hits * (all_size - size) > 2 * latest_size * (all_hits - hits) as is_current
    from rises
    join days using (product_id, date)
    union all by name
    select
        segment_hits.* exclude (first_date, last_date),
        first_date as started,
        size,
        all_size,
        coalesce(last_date > today - 90, true) as is_current
    from segment_hits
    join segment_sizes using (product_id, language, dimension, value)
    cross join present
),

counted_tests as (
    select *, ln(count(*) over (partition by dimension is null)) as log_tests
    from tests
    where all_hits >= 3 and all_size > size
),

significant as materialized (
    select
        *,
        dimension || '=' || value as segment,
        size * (all_hits - hits) / (all_size - size) as expected,
        internal.log_tail(hits, size, all_hits, all_size) + log_tests as log_p
    from counted_tests
    where is_current and hits >= greatest(3, 2.5 * expected) and log_p < ln(0.05)
    qualify row_number() over (partition by product_id, theme_id, dimension, value order by log_p, started, language) = 1
),

alerting_complaints as (
    from described_complaints semi join (from significant where segment is not null) using (product_id, theme_id)
),

counted as (
    select significant.segment, significant.log_p, complaints.*
    from significant
    join complaints using (product_id, theme_id)
    where significant.segment is null and complaints.date between significant.started and (select today from present)
    union all by name
    select significant.segment, significant.log_p, segment_complaints.* exclude (language, dimension, value)
    from significant
    join internal.by_dimension('alerting_complaints') as segment_complaints
        using (product_id, theme_id, language, dimension, value)
),

-- A review that mentions several themes is evidence only for the strongest alert among them.
evidence as materialized (
    select
        *,
        row_number() over (partition by review_id, segment order by log_p, theme_id) = 1 as is_own,
        row_number() over (partition by product_id, theme_id, segment order by typicality desc, review_id) as place
    from counted
),

most_typical as (
    from evidence where place <= 3
),

quotes as (
    select product_id, theme_id, segment, list(quote order by place) as quotes
    from internal.quoted('most_typical')
    group by all
),

support as (
    select product_id, theme_id, segment, count(*) filter (not is_own) as shared from evidence group by all
)

select
    significant.product_id,
    significant.theme_id,
    themes.label,
    significant.segment,
    significant.started,
    hits::bigint as reviews,
    round(expected, 2) as expected,
    exp(log_p) as p_value,
    quotes.quotes
from significant
join themes on themes.theme_id = significant.theme_id
join support
    on (support.product_id, support.theme_id) = (significant.product_id, significant.theme_id)
        and support.segment is not distinct from significant.segment
join quotes
    on (quotes.product_id, quotes.theme_id) = (significant.product_id, significant.theme_id)
        and quotes.segment is not distinct from significant.segment
where hits - shared >= 2.5 * significant.expected
    and internal.log_tail(hits - shared, size, all_hits - shared, all_size) + log_tests < ln(0.05)
order by log_p, 1, 2, 4;
comment on macro table alerts_until is 'The alerts that the reviews dated up to a day raise, as of that day. With null, those of all reviews, as of the latest. Returns product_id, theme_id, label, segment, started, reviews, expected, p_value, quotes.';
