-- Each pair on each feature that it is compared on, or else overall. `side` is the rival's, on that feature.
-- A mention's side says whether its feature goes with the sentence's winner or against it.
with mentions as (
    select
        pair_no,
        feature,
        if(is_by_rules, 1, mentions.side) as lead,
        least(mentions.score / $sure_feature, 1) as evidence,
        list_min(list_transform(same_side_words, lambda name_word: len(list_filter(
            clause_breaks, lambda place: (place - name_word) * (place - mentions.first_word) < 0
        )))) as breaks,
        abs(lead) * evidence * pow($per_clause_break, coalesce(breaks, 0)) as mention_score
    from internal.feature_mentions as mentions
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
)

select
    pairs.* replace (
        side * coalesce(direction, 1) as side,
        score * coalesce(feature_score, 1)
        * pow($per_other_feature, coalesce(all_evidence, 0) - coalesce(evidence, 0)) as score
    ),
    coalesce(feature, 'overall') as feature
from pairs
left join totals using (pair_no)
left join (from by_feature where direction <> 0) as compared using (pair_no);
