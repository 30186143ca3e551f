with listed as (
    select
        text_no,
        list(
            {
                'sentence_no': sentence_no,
                'feature': feature,
                'polarity': polarity,
                'confidence': confidence,
                'words': text[span_start + 1:span_end],
                'sentence': text
            }
            order by sentence_no, span_start, feature
        ) as opinions
    from opinions
    join internal.counted_reviews using (review_id)
    join internal.sentence_texts using (text_no, sentence_no)
    group by text_no
)

select
    texts.text,
    coalesce(listed.opinions, []) as opinions
from internal.texts
left join listed using (text_no);
