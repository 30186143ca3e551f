-- The chosen runs of places as JSON. A sentence is its text, where its mark starts and ends, its source and its language.
with places as (
    select run_no, product_no, unnest(range(first, last + 1))::integer as place from chosen
),

listed as materialized (
    from report_sentences join places using (product_no, place)
),

excerpts as (
    select text_no, sentence_no, cut, to_json(internal.excerpt(text, cut))::varchar as text
    from (select distinct text_no, sentence_no, cut from listed)
    join internal.sentence_texts using (text_no, sentence_no)
)

select
    run_no,
    place,
    concat(
        '[', text, ',', mark_start, ',', mark_end, ',',
        if(rival is null, concat('"', byline, '"'), to_json(concat_ws(' · ', 'against ' || rival, nullif(byline, '')))),
        ',"', language, '"]'
    ) as json
from listed
join excerpts using (text_no, sentence_no, cut)
join report_reviews using (review_no)
