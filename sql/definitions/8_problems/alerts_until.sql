-- docs/problems.md explains the tests.
create or replace macro alerts_until(day) as table
with known as materialized (
    from internal.read_reviews
    where day is null or read_reviews.date <= day::date
),

-- A review that is dated in the future doesn't move the present.
present as (
    select coalesce(day::date, max(date) filter (date <= current_date + 1), max(date)) as today from known
),

complaints as materialized (
    select distinct theme_mentions.theme_id, known.product_id, known.review_id, known.date, known.language
    from theme_mentions
    join themes using (theme_id)
    join known using (review_id)
    where themes.polarity = -1
),

-- For each day: the product's reviews from that day on, and in all.
days as (
    select
        product_id,
        date,
        sum(count(*)) over (partition by product_id order by date desc) as size,
        sum(count(*)) over (partition by product_id) as all_size,
        sum(count(*) filter (date > today - 30)) over (partition by product_id) as latest_size
    from known, present
    where date <= today
    group by product_id, date
),

-- A rise may start on any of the last 90 days on which the theme was mentioned. Earlier days are pooled.
theme_days as (
    select product_id, theme_id, greatest(date, today - 90) as date, any_value(today) as today, count(*) as mentions
    from complaints, present
    where complaints.date <= today
    group by 1, 2, 3
),

rises as (
    select
        product_id,
        theme_id,
        date,
        sum(mentions) over (partition by product_id, theme_id order by date desc) as hits,
        sum(mentions) over (partition by product_id, theme_id) as all_hits,
        sum(mentions * (date > today - 30)::integer) over (partition by product_id, theme_id) as latest_hits
    from theme_days
    qualify date > today - 90
),

-- Segments are compared within a language, since a theme's words may be known in only one.
segmented as materialized (
    select review_id, product_id, language, dimension, value
    from known
    join review_segments using (review_id)
    where dimension <> 'language'
    window alike as (partition by product_id, language, dimension)
    qualify min(value) over alike <> max(value) over alike
),

segment_sizes as (
    select
        product_id,
        language,
        dimension,
        value,
        count(*) as size,
        sum(count(*)) over (partition by product_id, language, dimension) as all_size
    from segmented
    group by product_id, language, dimension, value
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
    from complaints
    join segmented using (review_id, product_id, language)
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

-- A review that mentions several themes is evidence only for the strongest alert among them.
evidence as materialized (
    select
        significant.theme_id,
        significant.segment,
        complaints.review_id,
        significant.product_id,
        row_number() over (
            partition by complaints.review_id, significant.segment order by significant.log_p, significant.theme_id
        ) = 1 as is_own
    from significant
    join complaints using (product_id, theme_id)
    left join segmented
        on segmented.review_id = complaints.review_id
            and (segmented.language, segmented.dimension, segmented.value)
            = (significant.language, significant.dimension, significant.value)
    cross join present
    where segmented.review_id is not null
        or (significant.segment is null and complaints.date between significant.started and present.today)
),

most_typical as (
    select
        product_id,
        theme_id,
        segment,
        review_id,
        first(sentence_no order by typicality desc, sentence_no) as sentence_no,
        row_number() over (partition by product_id, theme_id, segment order by max(typicality) desc, review_id) as place
    from evidence
    join theme_mentions using (product_id, theme_id, review_id)
    group by product_id, theme_id, segment, review_id
    qualify place <= 3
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
