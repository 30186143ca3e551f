-- The sentences behind each cell, best first: sure, short, about that one feature, and in step with the review's stars.
create or replace temp macro length_fault(characters) as greatest(30 - characters, 0) / 60 + greatest(characters - 100, 0) / 250;

create or replace temp table report_sentences as
with said as (
    select
        cell_no,
        review_no,
        text_no,
        sentence_no,
        case when polarity > 0 then 'praise' else 'complaint' end as kind,
        polarity,
        confidence - 0.1 * (count(*) over (partition by review_no, sentence_no) - 1)
            + 0.05 * polarity * coalesce(rating - 3, 0) as merit,
        span_start,
        span_end,
        null::integer as rival_no
    from opinions
    join report_reviews using (review_id, product_id)
    join report_cells using (product_id, feature)
    where $product::varchar is null or product_id = $product::varchar
),

counted as (
    from said
    anti join report_contests using (review_no, sentence_no)
    where polarity <> 0
    union all by name
    select cell_no, review_no, text_no, sentence_no, kind, confidence as merit, span_start, span_end, rival_no
    from report_contests
),

judged as (
    select
        counted.* exclude (merit),
        round(
            merit
            - length_fault(length(stored.text))
            - 0.3 * (counted.polarity is not null and stored.polarity <> counted.polarity)::integer
            - 0.15 * (counted.polarity is not null and stored.is_comparative)::integer
            - 0.3 * contains(stored.text, '?')::integer,
            4
        )::float as merit,
        stored.text
    from counted
    join internal.sentences as stored using (text_no, sentence_no)
)

select
    *,
    row_number() over (partition by cell_no, kind order by merit desc, review_no, sentence_no, rival_no)::integer as place,
    count(*) over (partition by cell_no, kind)::integer as listed
from judged
qualify place <= $most;
