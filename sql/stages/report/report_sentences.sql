-- Each product's sentences, numbered so that every list is one run of places, with its best quotes first.
-- Their text is fetched later, for the quotes and for the files that must be written again.
with main_language as (
    select language from internal.labelled_texts where language is not null
    group by language
    order by count(*) desc, language
    limit 1
),

judged as (
    select
        report_evidence.* exclude (merit, polarity),
        stored.language,
        -- A very long sentence is cut down to the part around its mark.
        if(stored.length > 400, greatest(span_start - 200, 0), 0) as cut,
        span_end - span_start < stored.length as has_mark,
        -- Best is sure, short, marked, in the usual language, and of the same polarity as a whole.
        (1000 * (
            merit
            - greatest(30 - stored.length, 0) / 130
            - greatest(stored.length - 100, 0) / 250
            - 0.15 * coalesce(stored.language <> (select language from main_language), false)::integer
            - 0.08 * (not has_mark)::integer
            - 0.3 * coalesce(stored.polarity <> report_evidence.polarity, false)::integer
            - 0.15 * (report_evidence.polarity is not null and (stored.is_comparative or stored.is_wish))::integer
        ))::integer as merit,
        hash(text_hash, sentence_no, stored.start, stored.length) as sentence_hash
    from report_evidence
    join internal.sentences as stored using (text_no, sentence_no)
    join internal.texts using (text_no)
)

select
    product_no,
    row_number() over (
        partition by product_no order by topic_no, kind, rival_no, rival, merit desc, review_no, sentence_no, span_start
    )::integer - 1 as place,
    topic_no,
    kind,
    rival_no,
    rival,
    review_no,
    text_no,
    sentence_no,
    sentence_hash,
    merit,
    cut,
    span_start - cut as mark_start,
    if(has_mark, least(span_end - cut, 400), mark_start) as mark_end,
    language
from judged
