-- A sentence in three parts: before its deciding words, those words, and after.
create or replace temp macro parts_of(text, span_start, span_end) as
    [left(text, span_start), text[span_start + 1:span_end], text[span_end + 1:]];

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
    turn,
    is_clear,
    merit,
    wording,
    parts_of(text, span_start, span_end) as parts,
    concat_ws(' · ', 'against ' || rivals.name, byline, case when not is_clear and rival_no is null then 'unsure' end) as source
from report_quotes
join report_cells using (cell_no)
join report_reviews using (review_no)
left join report_products as rivals on rivals.product_no = rival_no;
