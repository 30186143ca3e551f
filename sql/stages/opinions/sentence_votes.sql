-- Praise and a complaint of one feature in one sentence offset each other. The surest words are shown, or the first.
with stated as (
    select
        review_no,
        sentence_no,
        feature,
        greatest(max(vote), 0) + least(min(vote), 0) as vote,
        arg_max(span_start, strength) as span_start,
        arg_max(span_end, strength) as span_end,
        arg_max_null(phrase_start, strength) as phrase_start,
        arg_max_null(phrase_end, strength) as phrase_end,
        false as is_corrected
    from (select *, abs(vote)::double - span_start * 1e-9 as strength from statements)
    group by all
),

corrected as (
    select review_no, corrected_votes.* exclude (domain, text_no, polarity), polarity as vote, true as is_corrected
    from internal.corrected_votes
    join pending_reviews using (domain, text_no)
    where text_no between $first_text and $last_text
)

from stated anti join corrected using (review_no, sentence_no, feature)
union all by name
from corrected where vote <> 0;
