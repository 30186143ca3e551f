-- Each pair on each feature that it is compared on, or else overall. `side` is the rival's, on that feature.
-- A mention's side says whether its feature goes with the sentence's winner or against it.
with mentions as (
    select
        pair_no,
        feature,
        if(is_by_rules, 1, mentions.side) as lead,
        least(mentions.score, 1) as evidence,
        list_min(list_transform(same_side_words, lambda name_word: len(list_filter(
            clause_breaks, lambda place: (place - name_word) * (place - mentions.first_word) < 0
        )))) as breaks,
        -- In "the Z5 is lighter", the vote can be the rival's. Elsewhere it should agree with the outcome.
        pairs.first_word < mentions.first_word and coalesce(opponent_word > mentions.first_word, pairs.first_word < 5)
            as is_rival_subject,
        case
            when opponent_id is distinct from product_id or is_rival_subject then 1
            when polarity = 0 then $no_vote
            when polarity * pairs.side * lead > 0 then 0
            else 1
        end as agreement,
        agreement * abs(lead) * evidence * pow($per_clause_break, coalesce(breaks, 0)) as mention_score
    from internal.labelled_mentions('pairs') as mentions
    join pairs using (domain, text_no, sentence_no)
    where feature <> 'overall' and (mentions.span_start < pairs.span_start or mentions.span_end > pairs.span_end)
),

by_feature as (
    select
        pair_no,
        feature,
        sign(sum(lead)) as direction,
        if(min(lead) * max(lead) < 0, 0, max(mention_score)) as feature_score,
        max(evidence) as evidence
    from mentions
    group by pair_no, feature
),

totals as (
    select pair_no, sum(evidence) as all_evidence
    from by_feature
    group by pair_no
),

-- With no feature to vote on, it is the sentence's own vote that should agree with the outcome.
overall as (
    select
        pair_no,
        pow($per_word_overall, words) * case
            when opponent_id is distinct from product_id or sentence_polarity = 0 then $no_vote
            when sentence_polarity * side > 0 then $contrary_sentence
            else 1
        end as overall_score
    from pairs
)

select
    pairs.* replace (
        side * coalesce(direction, 1) as side,
        score * coalesce(feature_score, overall_score)
        * pow($per_other_feature, coalesce(all_evidence, 0) - coalesce(evidence, 0)) as score
    ),
    coalesce(feature, 'overall') as feature
from pairs
join overall using (pair_no)
left join totals using (pair_no)
left join (from by_feature where direction <> 0) as compared using (pair_no);
