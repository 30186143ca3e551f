select
    review_id,
    product_id,
    sentence_no,
    feature,
    winner_id,
    loser_id,
    min(confidence) as confidence,
    min(span_start) as span_start,
    arg_min(span_end, span_start) as span_end
from outcomes
where winner_id <> loser_id
group by review_id, product_id, sentence_no, feature, winner_id, loser_id
-- A sentence that puts each above the other says nothing.
qualify count(*) over (
    partition by review_id, sentence_no, feature, least(winner_id, loser_id), greatest(winner_id, loser_id)
) = 1;
