with reviewed as (
    select
        count(*) as reviews,
        count(rating) as starred,
        count(date) as dated,
        min(date) as first_date,
        max(date) as last_date,
        count(*) filter (is_unread) as unread,
        count(*) filter (source = 'made-up demo') as made_up
    from report_reviews
    left join internal.labelled_texts using (text_no)
),

sources as (
    select internal.shortened(source, 60) as name, count(*) as reviews
    from report_reviews
    where source is not null
    group by source
    order by reviews desc, source
    limit 5
),

previous as (
    select * from refreshes where refresh_no = (select refresh_no - 1 from report_refresh)
)

select
    reviewed.*,
    report_refresh.refreshed_at,
    report_refresh.labeller,
    report_refresh.since,
    report_refresh.until,
    previous.refreshed_at as previously_at,
    report_refresh.reviews - previous.reviews as new_reviews,
    (previous.since is distinct from report_refresh.since)
    or (previous.until is distinct from report_refresh.until) as window_changed,
    (select count(*) from report_products) as products,
    (select count(price) from report_products) as priced,
    (select count(misfit_reason) from report_products) as misfits,
    (select count(*) from report_products where is_nameless) as nameless,
    (select count(distinct product_no) from report_cells where rank is not null) as ranked,
    (select coalesce(sum(positive + negative), 0)::bigint from report_cells where feature = 'overall') as opinions,
    (select count(distinct (review_no, sentence_no)) from report_comparisons) as comparisons,
    (select count(*) from rejects) as rejects,
    (select list(sources order by reviews desc, name) from sources) as sources
from reviewed
cross join report_refresh
left join previous on true
