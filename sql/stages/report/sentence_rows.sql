-- The chosen runs of places as JSON. A sentence is [text, start of mark, end of mark, source, language].
with places as (
    select run_no, product_no, unnest(range(first, last + 1))::integer as place from chosen
)

select
    run_no,
    place,
    concat(
        '[', to_json(text), ',', mark_start, ',', mark_end, ',',
        to_json(concat_ws(' · ', 'against ' || rival, nullif(byline, ''))),
        ',"', language, '"]'
    ) as json
from report_sentences
join places using (product_no, place)
join report_excerpts using (product_no, text_no, sentence_no, cut)
join report_reviews using (review_no)
where product_no between $first and $last
