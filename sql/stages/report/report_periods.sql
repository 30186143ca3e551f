-- Each topic by period: of `reviews`, the `hits` praise the feature or mention the theme.
with dated as (
    select
        review_id,
        product_id,
        category,
        misfit_reason is null as fits,
        is_read,
        date_trunc(report_products.period, date)::date as start,
        date_trunc(report_categories.period, date)::date as category_start
    from report_reviews
    join report_products using (product_id)
    join report_categories using (category)
    where date is not null
),

feature_periods as (
    select topic_no, product_no, start, count(*) as reviews, count(*) * weighted_avg(share, weight) as hits
    from votes
    join dated using (review_id, product_id)
    join report_cells using (product_id, feature)
    where weight > 0
    group by all
),

mentions as (
    select distinct theme_id, dated.* from theme_mentions join dated using (review_id, product_id)
),

product_totals as (
    select product_id, start, count(*) as reviews from dated where is_read group by all
),

category_totals as (
    select category, category_start, count(*) as reviews from dated where is_read and fits group by all
),

product_hits as (
    select theme_id, product_id, start, count(*) as hits from mentions group by all
),

category_hits as (
    select theme_id, category_start, count(*) as hits from mentions where fits group by all
)

select topic_no, period, start, feature_periods.reviews, round(hits, 6) as hits, 1 as polarity, false as is_theme
from feature_periods
join report_products using (product_no)
union all
select topic_no, period, start, product_totals.reviews, coalesce(hits, 0), polarity, true
from report_product_themes
join report_products using (product_id)
join product_totals using (product_id)
left join product_hits using (theme_id, product_id, start)
-- A handful of mentions has no shape.
where report_product_themes.reviews >= if(report_products.is_mine, 5, 10)
union all
select topic_no, period, category_start, category_totals.reviews, coalesce(hits, 0), polarity, true
from report_themes
join report_categories using (category)
join category_totals using (category)
left join category_hits using (theme_id, category_start)
where report_themes.reviews >= 5
