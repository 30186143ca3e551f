-- Each series cut in two, with the periods on each side pooled: where the sides differ most if that is more than
-- chance, and otherwise in the middle.
with cuts as (
    select
        topic_no,
        period,
        polarity,
        lag(start) over (series order by start) as earlier_end,
        start as later_start,
        sum(reviews) over earlier::bigint as earlier_reviews,
        sum(hits) over earlier as earlier_hits,
        sum(reviews) over series::bigint - earlier_reviews as later_reviews,
        sum(hits) over series - earlier_hits as later_hits
    from report_periods
    window
        series as (partition by topic_no),
        earlier as (partition by topic_no order by start rows between unbounded preceding and 1 preceding)
),

tested as (
    select
        *,
        earlier_reviews + later_reviews as reviews,
        round(earlier_hits) + round(later_hits) as hits,
        internal.share_differs(
            round(later_hits), later_reviews, hits, reviews, count(*) over (partition by topic_no)
        ) as differs,
        -- The chi-squared statistic of the two sides, but for a factor that all of a series' cuts share.
        round((later_hits * reviews - hits * later_reviews) ** 2 / earlier_reviews / later_reviews, 4) as statistic
    from cuts
    where least(earlier_reviews, later_reviews) >= 5
),

best_cuts as (
    from tested
    qualify row_number() over (
        partition by topic_no
        order by if(differs, statistic, 0) desc, abs(later_reviews - earlier_reviews), later_start
    ) = 1
),

lines as (
    select topic_no, string_agg(concat(x::integer, ',', y::integer), ' ' order by start) as line
    from report_points
    group by topic_no
)

select
    topic_no,
    line,
    earlier_reviews,
    later_reviews,
    round(earlier_hits / earlier_reviews, 6) as earlier_share,
    round(later_hits / later_reviews, 6) as later_share,
    case
        when not differs then 'steady'
        when polarity * (later_share - earlier_share) > 0 then 'better'
        else 'worse'
    end as direction,
    internal.period_label(if(period = 'week', later_start - 1, earlier_end), period) as until
from best_cuts
left join lines using (topic_no)
