with spans as (
    select product_id, last_date - first_date as days, least(greatest(reviews // 20, 6), 24) as wanted
    from report_products
    where product_no between $first and $last and reviews >= 10
),

-- Each product gets the shortest period that still leaves enough reviews in each.
periods as (
    select
        product_id,
        case
            when days <= 7 * wanted then 'week'
            when days <= 31 * wanted then 'month'
            when days <= 92 * wanted then 'quarter'
            else 'year'
        end as period
    from spans
),

dated_reviews as (
    select review_id, date_trunc(period, date)::date as date from report_reviews join periods using (product_id)
),

dated_votes as (
    select cell_no as series, dated_reviews.date, share, weight
    from votes
    join dated_reviews using (review_id)
    join report_cells using (product_id, feature)
),

-- The dates are already the starts of their periods, so asking for weeks merges none of them.
points as (
    select series as cell_no, period_start, mentions, praise_share, shift
    from internal.trend_of('dated_votes', 'week')
    where mentions >= 3 and isfinite(praise_share)
)

select
    cell_no,
    period,
    date_trunc(period, period_start + 6)::date as start,
    points.mentions,
    praise_share as share,
    shift
from points
join report_cells using (cell_no)
join periods using (product_id)
qualify count(*) over (partition by cell_no) >= 3
order by cell_no, start;
