-- The periods with enough reviews to draw. `x` and `y` are percentages of the chart, from its top left.
with drawn as (
    select *, round(hits / reviews, 6) as share
    from report_periods
    qualify reviews >= greatest(3, 0.1 * avg(reviews) over (partition by topic_no))
)

select
    topic_no,
    start,
    period,
    reviews,
    share,
    -- A theme's chart ends at a round share above its highest point.
    if(is_theme, greatest(ceil(50 * max(share) over series), 1) / 50, 1) as ceiling,
    round(100 * (start - min(start) over series) / (max(start) over series - min(start) over series), 1) as x,
    round(100 * (1 - share / ceiling), 1) as y
from drawn
window series as (partition by topic_no)
qualify count(*) over series >= 3
