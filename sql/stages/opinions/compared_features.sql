-- Each pair on each feature that it is compared on, or else overall, with the chance that the whole row is right.
-- `side` is the rival's, on that feature. A mention's `lead` says whether its feature goes with the sentence's winner.
with mentions as (
    select
        pair_no,
        feature,
        if(is_by_rules, 1, mentions.side) as lead,
        least(mentions.score, 1) as evidence,
        abs(mentions.first_word - pairs.first_word) as distance,
        -- In "the Z5 is lighter", the vote can be the rival's. Elsewhere it must agree with the outcome.
        pairs.first_word < mentions.first_word and coalesce(opponent_word > mentions.first_word, pairs.first_word < 5)
            as is_rival_subject,
        opponent_id = product_id and not is_rival_subject and polarity * pairs.side * lead > 0 as is_contradicted
    from internal.labelled_mentions('pairs') as mentions
    join pairs using (domain, text_no, sentence_no)
    where feature <> 'overall' and (mentions.span_start < pairs.span_start or mentions.span_end > pairs.span_end)
),

by_feature as (
    select
        pair_no,
        feature,
        sign(sum(lead)) as direction,
        min(lead) * max(lead) < 0 or bool_or(is_contradicted) is true as is_contradicted,
        $per_lead * internal.log_odds(max(abs(lead)))
        + $per_evidence * ln(greatest(max(evidence), 0.02))
        + $per_distance * ln(1 + min(distance)) as feature_log_odds
    from mentions
    group by pair_no, feature
    having direction <> 0
),

scored as (
    select
        pairs.* replace (side * coalesce(direction, 1) as side),
        coalesce(feature, 'overall') as feature,
        $intercept + $per_side * internal.log_odds(abs(side)) + coalesce(
            feature_log_odds,
            $per_length * ln(words) + if(opponent_id = product_id and sentence_polarity * side < 0, $agreement, 0)
        ) as log_odds
    from pairs
    left join by_feature using (pair_no)
    where is_by_rules or is_contradicted is not true
)

select
    * exclude (log_odds),
    1 / (1 + exp(-log_odds)) as score
from scored;
