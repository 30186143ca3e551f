-- What "Show all" lists. Each sentence is JSON: its text, where its mark starts and ends, and its source.
select
    report_cells.product_no,
    concat('"', anchor, ' ', kind, '"') as list_name,
    place,
    concat(
        '[', to_json(text), ',', span_start, ',', span_end, ',',
        case when rival_no is null then concat('"', byline, '"') else to_json(concat_ws(' · ', 'against ' || rivals.name, byline)) end,
        ']'
    ) as sentence
from report_sentences
join report_cells using (cell_no)
join report_reviews using (review_no)
left join report_products as rivals on rivals.product_no = rival_no
where report_cells.product_no between $first and $last;
