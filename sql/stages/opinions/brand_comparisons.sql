-- Brands move no rank, so a pair that is sure counts overall even where its feature is not.
with sure_pairs as (
    select
        review_id,
        product_id,
        sentence_no,
        'overall' as feature,
        if(side > 0, rival_brand, opponent_brand) as winner_brand,
        if(side > 0, opponent_brand, rival_brand) as loser_brand,
        abs(side) as confidence,
        span_start,
        span_end
    from pairs
    anti join outcomes using (pair_no)
    anti join internal.corrected_votes using (domain, text_no, sentence_no)
    join pending_reviews using (product_id, text_no)
    where abs(side) >= $least_brand_side
)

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
from (from outcomes union all by name from sure_pairs)
where winner_brand <> loser_brand
group by review_id, product_id, sentence_no, feature, winner_brand, loser_brand
-- A sentence that puts each above the other says nothing.
qualify count(*) over (
    partition by review_id, sentence_no, feature, least(winner_brand, loser_brand), greatest(winner_brand, loser_brand)
) = 1;
