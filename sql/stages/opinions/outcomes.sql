-- The winner and the loser of each comparison that no correction contradicts.
select
    pair_no,
    review_id,
    product_id,
    sentence_no,
    feature,
    if(side > 0, rival_id, opponent_id) as winner_id,
    if(side > 0, opponent_id, rival_id) as loser_id,
    if(side > 0, rival_brand, opponent_brand) as winner_brand,
    if(side > 0, opponent_brand, rival_brand) as loser_brand,
    abs(side) as confidence,
    compared_features.span_start,
    compared_features.span_end
from compared_features
join pending_reviews using (domain, product_id, text_no)
left join internal.corrected_votes as corrected using (domain, text_no, sentence_no, feature)
where corrected.polarity is null or corrected.polarity = -sign(side);
