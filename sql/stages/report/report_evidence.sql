-- Every sentence behind a count, with a first measure of how well it would do as a quote.
with said as (
    select
        topic_no,
        product_no,
        review_no,
        text_no,
        sentence_no,
        polarity,
        confidence + 0.05 * polarity * coalesce(rating - 3, 0) + 0.12 * (phrase_start is not null)::integer as merit,
        -- The mark is the opinion's phrase, and takes in the feature's words where they are next to it.
        phrase_start is null or greatest(span_start - phrase_end, phrase_start - span_end) <= 10 as is_near,
        if(is_near, least(span_start, phrase_start), phrase_start) as span_start,
        if(is_near, greatest(span_end, phrase_end), phrase_end) as span_end
    from opinions
    join (select review_id, review_no, text_no, rating from report_reviews) using (review_id)
    join report_cells using (product_id, feature)
    -- As in `nodes`, a sentence that compares two products counts as a comparison and not as praise.
    anti join comparisons using (review_id, sentence_no)
    where polarity <> 0
),

crowded as (
    select review_no, sentence_no, count(*) - 1 as other_features from said group by all having other_features > 0
),

lengths as (
    select topic_no, review_no, count(*) as sentences from said group by all having sentences >= 3
),

fullest as (
    select topic_no, arg_max(review_no, (sentences, review_no)) as review_no from lengths group by topic_no
),

evidence as (
    select
        said.* exclude (merit, is_near),
        if(polarity > 0, 'praise', 'complaint') as kind,
        merit - 0.1 * coalesce(other_features, 0) as merit
    from said
    left join crowded using (review_no, sentence_no)
    union all by name
    select said.* exclude (merit, is_near, polarity), 'fullest' as kind, -10 * sentence_no as merit
    from said
    semi join fullest using (topic_no, review_no)
    union all by name
    select * rename (confidence as merit) from report_comparisons
    union all by name
    select
        topic_no,
        product_no,
        review_no,
        text_no,
        'theme' as kind,
        if(any_value(is_wish), null, any_value(polarity)) as polarity,
        max(typicality + 0.05 * polarity * coalesce(rating - 3, 0)) as merit,
        unnest(arg_max(
            {sentence_no: sentence_no, span_start: span_start, span_end: span_end}, (typicality, sentence_no)
        ))
    from theme_mentions
    join report_product_themes using (theme_id, product_id)
    join report_reviews using (review_id)
    group by topic_no, product_no, review_no, text_no
)

select * replace (kind::enum('praise', 'complaint', 'fullest', 'win', 'loss', 'theme') as kind)
from evidence
where $only::integer[] is null or product_no in (select unnest($only::integer[]))
