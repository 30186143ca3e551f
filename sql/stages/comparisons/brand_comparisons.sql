select
    review_id,
    product_id,
    sentence_no,
    feature,
    winner_brand,
    loser_brand,
    min(confidence) as confidence,
    min(span_start) as span_start,
    arg_min(span_end, span_start) as span_end
from outcomes
where winner_brand <> loser_brand
group by review_id, product_id, sentence_no, feature, winner_brand, loser_brand
-- A sentence that puts each above the other says nothing.
qualify count(*) over (
    partition by review_id, sentence_no, feature, least(winner_brand, loser_brand), greatest(winner_brand, loser_brand)
) = 1;
