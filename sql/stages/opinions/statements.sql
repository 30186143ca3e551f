-- All that is said of a feature, or of the product as a whole, with its vote as a signed confidence.
with reviews as (
    from pending_reviews where text_no between $first_text and $last_text
),

mentions as (
    select review_no, labelled.* exclude (domain, text_no, polarity, confidence), polarity * confidence as vote
    from internal.labelled_mentions('reviews') as labelled
    join reviews using (domain, text_no)
    where text_no between $first_text and $last_text
),

overall_votes as (
    select
        review_no,
        sentence_no,
        'overall' as feature,
        polarity * confidence as vote,
        false as is_other,
        0 as span_start,
        length as span_end
    from internal.sentences
    join reviews using (text_no)
    anti join mentions using (review_no, sentence_no)
    where polarity <> 0 and text_no between $first_text and $last_text
),

-- The model tells the reviewed product from others by the wording alone. In "The Z5 has a great lens" it cannot, and
-- the catalogue settles it.
named_subjects as (
    select review_no, text_no, sentence_no, first_word, is_rival is true as is_rival
    from internal.product_mentions
    join reviews using (product_id, text_no)
    where is_other is not true and (product_mentions.is_rival or named_id = product_id)
    qualify bool_or(product_mentions.is_rival) over (partition by review_no, sentence_no)
),

subjects as (
    select review_no, sentence_no, list({ 'first_word': first_word, 'is_rival': is_rival }) as subjects
    from (
        from named_subjects
        union
        select review_no, text_no, sentence_no, name_spans.first_word, false
        from internal.name_spans
        join named_subjects using (text_no, sentence_no)
        where not is_name and not is_other
    )
    group by all
),

outcomes as (
    select
        review_no,
        sentence_no,
        list(feature) filter (winner_id = product_id) as won,
        list(feature) filter (loser_id = product_id) as lost
    from comparisons
    join reviews using (review_id, product_id)
    group by all
)

select
    review_no,
    sentence_no,
    feature,
    case
        when is_other then 0
        when list_contains(won, feature) then greatest(vote, 0)
        when list_contains(lost, feature) then least(vote, 0)
        -- It is about the nearest subject that stands up to 15 words before it, or 5 after it.
        when list_min(list_transform(
            list_filter(subjects, lambda each: coalesce(first_word - each.first_word between -5 and 15, true)),
            lambda each: { 'distance': coalesce(abs(each.first_word - first_word), 0), 'is_rival': each.is_rival }
        )).is_rival then 0
        else vote
    end as vote,
    span_start,
    span_end,
    phrase_start,
    phrase_end
from (from mentions union all by name from overall_votes)
left join subjects using (review_no, sentence_no)
left join outcomes using (review_no, sentence_no);
