-- The best sentences on a brand, each about a different product.
with best as (
    from report_quoted
    where brand = $brand::varchar and kind in ('praise', 'complaint') and turn = 1 and is_clear
)

select category, feature, kind, name, slug, anchor, parts, source
from best
qualify row_number() over (partition by category, feature, kind order by merit desc, cell_no) <= 3
order by category, feature, kind, merit desc, cell_no;
