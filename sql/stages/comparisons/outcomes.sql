-- Who wins on each feature. A feature's side says whether it goes with the sentence's winner or against it.
with compared as (
    select product_id, text_no, sentence_no, feature, if(is_by_rules, 1, sign(sum(mentions.side))) as direction
    from internal.feature_mentions as mentions
    join (select distinct product_id, domain, text_no, sentence_no, is_by_rules from pairs) using (domain, text_no, sentence_no)
    where feature <> 'overall' and (is_by_rules or mentions.side <> 0)
    group by product_id, text_no, sentence_no, feature, is_by_rules
),

directed as (
    select pairs.*, coalesce(feature, 'overall') as feature, side * coalesce(direction, 1) > 0 as rival_wins
    from pairs
    left join compared using (product_id, text_no, sentence_no)
    where direction is distinct from 0
)

select
    review_id,
    product_id,
    sentence_no,
    feature,
    if(rival_wins, rival_id, opponent_id) as winner_id,
    if(rival_wins, opponent_id, rival_id) as loser_id,
    if(rival_wins, rival_brand, opponent_brand) as winner_brand,
    if(rival_wins, opponent_brand, rival_brand) as loser_brand,
    abs(side) as confidence,
    directed.span_start,
    directed.span_end
from directed
join internal.counted_reviews using (product_id, text_no)
left join internal.corrected_votes as corrected using (domain, text_no, sentence_no, feature)
where not is_copy and (corrected.polarity is null or corrected.polarity = if(rival_wins, -1, 1));
