-- The best sentences on a brand, each about a different product and in different words.
with best as (
    from report_quoted
    where brand = $brand::varchar and kind in ('praise', 'complaint') and turn = 1 and is_clear
),

shortlist as (
    select *, row_number() over (partition by category, feature, kind order by merit desc, cell_no) as place
    from best
    qualify place <= 9
)

select category, feature, kind, name, slug, anchor, parts, source
from shortlist as worse
where not exists (
    from shortlist as better
    where better.category = worse.category and better.feature = worse.feature and better.kind = worse.kind
        and better.place < worse.place and are_alike(better.wording, worse.wording)
)
order by category, feature, kind, place;
