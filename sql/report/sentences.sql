-- The sentences behind each cell, best first: sure, short, about that one feature, and in step with the review's stars.
create or replace temp macro length_fault(characters) as
    greatest(30 - characters, 0) / 130 + greatest(characters - 100, 0) / 250;

create or replace temp table report_sentences as
with said as (
    select cell_no, review_no, text_no, sentence_no, polarity, confidence, rating, span_start, span_end
    from opinions
    join report_reviews using (review_id, product_id)
    join report_cells using (product_id, feature)
    where $product::varchar is null or product_id = $product::varchar
),

crowded as (
    select review_no, sentence_no, count(*) - 1 as other_features from said group by all having other_features > 0
),

-- As in `nodes`, a sentence that compares two products counts as a comparison and not as praise.
counted as materialized (
    select
        said.* exclude (confidence, rating),
        case when polarity > 0 then 'praise' else 'complaint' end::report_kind as kind,
        (confidence - 0.1 * coalesce(other_features, 0) + 0.05 * polarity * coalesce(rating - 3, 0))::float as merit
    from said
    anti join report_contests using (review_no, sentence_no)
    left join crowded using (review_no, sentence_no)
    where polarity <> 0
    union all by name
    select cell_no, review_no, text_no, sentence_no, kind, confidence as merit, span_start, span_end, rival_no
    from report_contests
),

-- Where hundreds say the same, only the surest are worth reading and sorting.
bars as (
    select cell_no, kind, count(*)::integer as listed, max(merit, (2 * $most)::bigint)[-1] as least_merit
    from counted
    group by all
),

judged as (
    select
        counted.* exclude (merit),
        listed,
        written.text,
        length(written.text) as characters,
        span_end - span_start < characters as has_mark,
        (1000 * (
            merit
            - length_fault(characters)
            - 0.08 * (not has_mark)::integer
            - 0.3 * (counted.polarity is not null and stored.polarity <> counted.polarity)::integer
            - 0.15 * (counted.polarity is not null and stored.is_comparative)::integer
            - 0.3 * contains(written.text, '?')::integer
        ))::integer as merit
    from counted
    join bars using (cell_no, kind)
    join internal.sentences as stored using (text_no, sentence_no)
    join internal.sentence_texts as written using (text_no, sentence_no)
    where counted.merit >= least_merit
),

kept as (
    select
        *,
        row_number() over (partition by cell_no, kind order by merit desc, review_no, sentence_no, rival_no)::integer as place,
        -- A very long sentence is cut down to the part around its deciding words.
        case when characters > 400 then greatest(span_start - 200, 0) else 0 end as cut
    from judged
    qualify place <= $most
)

select
    * exclude (characters, has_mark) replace (
        case
            when characters <= 400 then text
            when cut = 0 then shortened(text, 400)
            else shortened('…' || text[cut + 2:], 400)
        end as text,
        span_start - cut as span_start,
        case when has_mark then least(span_end - cut, 400) else span_start - cut end as span_end
    )
from kept;
