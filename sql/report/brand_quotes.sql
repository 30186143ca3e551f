-- The best sentences on a brand, each about a different product.
with best as (
    from report_quoted
    where brand = $brand::varchar and kind in ('praise', 'complaint')
    qualify place = min(place) over (partition by cell_no, kind)
)

select category, feature, kind, name, slug, anchor, parts, source
from best
qualify row_number() over (partition by category, feature, kind order by merit desc, cell_no) <= 3
order by category, feature, kind, merit desc, cell_no;
