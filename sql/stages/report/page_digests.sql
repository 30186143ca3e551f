-- For each product's and each theme's page, a digest of the rows that it is drawn from. Numbers that are given out anew
-- in each report are left out. So are the scores of a product that has no rank, since its page shows none.
with topic_rows as (
    select
        topic_no,
        if(
            count(rank) over (partition by product_no) > 0,
            hash(*columns(report_cells.* exclude (topic_no, product_no))),
            hash(feature, label, position, mentions, positive, negative, cause, reason)
        ) as digest
    from report_cells
    union all
    select topic_no, hash(*columns(* exclude (topic_no, product_no))) from report_product_themes
    union all
    select topic_no, hash(*columns(* exclude (topic_no))) from report_themes
    union all
    select topic_no, hash(*columns(* exclude (topic_no))) from report_trends
    union all
    select topic_no, hash(*columns(* exclude (topic_no))) from report_points
    union all
    select topic_no, hash(*columns(* exclude (topic_no))) from report_segments
    union all
    select topic_no, hash(*columns(* exclude (topic_no, rival_no, review_no))) from report_quotes
    union all
    select topic_no, hash(file, kind, first, report_lists.sentences, rival, rivals.slug)
    from report_lists
    join report_files using (product_no)
    left join report_products as rivals on rivals.product_no = rival_no
),

page_rows as (
    select product_no, hash(feature, digest) as digest from topic_rows join report_cells using (topic_no)
    union all by name
    select product_no, hash(theme_id, digest) as digest
    from topic_rows join report_product_themes using (topic_no)
    where on_product_page
    union all by name
    select theme_id, hash(product_id, digest) as digest
    from topic_rows join report_product_themes using (topic_no)
    where on_theme_page
    union all by name
    select theme_id, digest from topic_rows join report_themes using (topic_no)
    union all by name
    select
        unnest([product_no, null]) as product_no,
        unnest([null, theme_id]) as theme_id,
        hash(
            row_number() over (partition by report_alerts.product_no order by rowid),
            row_number() over (partition by report_alerts.theme_id order by rowid),
            *columns(* exclude (product_no))
        ) as digest
    from report_alerts
    union all by name
    select product_no, hash(*columns(* exclude (product_no))) as digest from report_products
),

pages as (
    select product_no, theme_id, sum(digest) as digest from page_rows group by all
)

select product_no, 'products/' || own.slug || '.html' as name, digest::varchar as digest
from pages
join report_products as own using (product_no)
semi join report_categories using (category)
where own.slug is not null
union all by name
select theme_id, 'themes/' || theme_id || '.html' as name, concat(digest, ' ', peers.products) as digest
from pages
join report_themes using (theme_id)
join report_categories as peers using (category)
