with standing as (
    select sentence_votes.* replace (if(is_superseded, 0, vote) as vote)
    from sentence_votes
    left join superseded_votes using (review_no, sentence_no, feature)
)

select
    review_id,
    product_id,
    sentence_no,
    feature,
    sign(vote) as polarity,
    abs(vote) as confidence,
    span_start,
    span_end,
    if(vote = 0, null, phrase_start) as phrase_start,
    if(vote = 0, null, phrase_end) as phrase_end
from standing
join pending_reviews using (review_no)
where feature <> 'overall' or vote <> 0
order by review_no, sentence_no, span_start;
