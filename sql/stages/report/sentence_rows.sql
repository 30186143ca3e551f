-- Each sentence as JSON: its text, where its mark starts and ends, its source and its language.
select
    product_no,
    place,
    concat(
        '[', to_json(text), ',', mark_start, ',', mark_end, ',',
        if(rival is null, concat('"', byline, '"'), to_json(concat_ws(' · ', 'against ' || rival, nullif(byline, '')))),
        ',"', language, '"]'
    ) as json
from report_sentences
join report_reviews using (review_no)
where product_no between $first and $last
    and (product_no, place) between ($first, $first_place) and ($last, $last_place)
