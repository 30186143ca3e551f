-- The best sentences on a brand, each about a different product.
select category, feature, kind, name, slug, anchor, text, mark_start, mark_end, language, source
from report_quotes
join report_cells using (topic_no)
where brand = $brand::varchar and rank is not null and kind in ('praise', 'complaint') and turn = 1 and is_clear
qualify row_number() over (partition by category, feature, kind order by merit desc, topic_no) <= 3
order by category, feature, kind, merit desc, topic_no
