-- A sentence in three parts: before its deciding words, those words, and after. A long one is cut around them.
create or replace temp macro parts_of(text, span_start, span_end) as
    case
        when span_end - span_start >= length(text) then [shortened(text, 400), '', '']
        else [
            case when span_start > 200 then '…' || text[span_start - 198:span_start] else left(text, span_start) end,
            shortened(text[span_start + 1:span_end], 200),
            shortened(text[span_end + 1:], 200)
        ]
    end;

create or replace temp view report_quoted as
select
    cell_no,
    report_cells.product_no,
    report_cells.category,
    report_cells.feature,
    report_cells.brand,
    report_cells.name,
    report_cells.slug,
    report_cells.anchor,
    report_cells.rank,
    kind,
    place,
    merit,
    parts_of(text, span_start, span_end) as parts,
    concat_ws(' · ', 'against ' || rivals.name, byline) as source
from report_quotes
join report_cells using (cell_no)
join report_reviews using (review_no)
left join report_products as rivals on rivals.product_no = rival_no;
