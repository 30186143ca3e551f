-- The log-likelihood of `praise` in `votes` at their own rate.
create or replace macro internal.fit(praise, votes) as
    praise * ln(greatest(praise / votes, 1e-12)) + (votes - praise) * ln(greatest(1 - praise / votes, 1e-12));

-- A series of votes by period, for each key. `dated_votes` names a relation of series, date, share and weight.
create or replace macro internal.trend_of(dated_votes, period) as table
with periods as (
    select
        dated.series,
        date_trunc(internal.choice('period', period, ['week', 'month', 'quarter', 'year']), dated.date)::date as period_start,
        count(*) as mentions,
        sum(dated.weight) as votes,
        sum(dated.weight * dated.share) as praise,
        count(*) filter (dated.share < 0.5) as complaints
    from query_table(dated_votes) as dated
    where dated.date is not null
    group by 1, 2
),

compared as (
    select
        *,
        sum(votes) over earlier as earlier_votes,
        sum(praise) over earlier as earlier_praise,
        sum(complaints) over earlier as earlier_complaints,
        count(*) over earlier as earlier_periods,
        count(*) over (partition by series) as tests,
        2 * ln(tests / 0.05) - ln(ln(tests / 0.05) * pi()) as critical_value
    from periods
    window earlier as (partition by series order by period_start rows between 6 preceding and 1 preceding)
)

select
    series,
    period_start,
    mentions,
    round(praise / votes, 6) as praise_share,
    round(earlier_praise / earlier_votes, 6) as earlier_share,
    -- A likelihood-ratio test, against the chi-squared point that leaves 5% for all the periods together.
    case when least(votes, earlier_votes) >= 3 and 2 * (
        internal.fit(praise, votes) + internal.fit(earlier_praise, earlier_votes)
        - internal.fit(praise + earlier_praise, votes + earlier_votes)
    ) > critical_value
        then case when praise_share > earlier_share then 'up' else 'down' end
    end as shift,
    complaints,
    -- The same test of two Poisson rates, where the complaints have at least doubled.
    coalesce(complaints * earlier_periods >= 2 * earlier_complaints and 2 * (
        internal.fit(complaints, greatest(complaints + earlier_complaints, 1))
        + complaints * ln(earlier_periods + 1) + earlier_complaints * ln(1 + 1 / greatest(earlier_periods, 1))
    ) > critical_value, false) as complaint_jump
from compared;

create or replace macro trend(feature, product := null, category := null, period := 'month') as table
with chosen_votes as (
    select products.category as series, counted.date, votes.share, votes.weight
    from votes
    join products on products.product_id = votes.product_id
    join internal.counted_reviews as counted on counted.review_id = votes.review_id
    where votes.feature = internal.feature_named(feature)
        and products.category = coalesce(internal.category_named(category), products.category)
        and case
            when product is null then votes.product_id not in (select misfits.product_id from misfits)
            else votes.product_id = internal.product_named(product)
        end
)

select result.series as category, result.* exclude (series)
from internal.trend_of('chosen_votes', period) as result
order by 1, 2;
comment on macro table trend is 'The share of praise for a feature by week, month, quarter or year, for one product or each category, over all dates. A period is set against the six before it that have votes; shift is up or down where the difference is significant at 5% for the series as a whole. complaint_jump is true where the number of complaints has at least doubled, by the same standard. Returns category, period_start, mentions, praise_share, earlier_share, shift, complaints, complaint_jump.';
