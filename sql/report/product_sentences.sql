-- What "Show all" lists, as one JSON document for each product.
with lists as (
    select
        report_cells.product_no,
        anchor || ' ' || kind as list_name,
        string_agg(
            to_json(list_append(
                parts_of(text, span_start, span_end), concat_ws(' · ', 'against ' || rivals.name, byline)
            )),
            ',' order by place
        ) as sentences
    from report_sentences
    join report_cells using (cell_no)
    join report_reviews using (review_no)
    left join report_products as rivals on rivals.product_no = rival_no
    where report_cells.product_no between $first and $last and place <= $most
    group by all
)

select product_no, '{' || string_agg(to_json(list_name) || ':[' || sentences || ']', ',' order by list_name) || '}' as json
from lists
group by product_no;
