-- Each pair on each feature that it may be compared on, and overall, with the inputs to its score.
-- `side` is the rival's, on that feature. A mention's `lead` says whether its feature goes with the sentence's winner.
with mentions as (
    select
        pair_no,
        feature,
        mentions.first_word,
        mentions.last_word,
        if(is_by_rules, 1, mentions.side) as lead,
        least(mentions.score, 1) as evidence,
        abs(mentions.first_word - pairs.first_word) as distance,
        -- It is 1 if the mention's vote bears out the rival's side, and -1 if it goes against it.
        if(opponent_id = product_id, -polarity * sign(pairs.side), 0) as agreement,
        -- In "the Z5 is lighter", the vote can be the rival's.
        pairs.first_word < mentions.first_word and coalesce(opponent_word > mentions.first_word, pairs.first_word < 5)
            as is_rival_subject
    from internal.labelled_mentions('pairs') as mentions
    join pairs using (domain, text_no, sentence_no)
    where mentions.span_start < pairs.span_start or mentions.span_end > pairs.span_end
),

-- The surest mention of a feature speaks for it.
by_feature as (
    select
        pair_no,
        feature,
        sign(sum(lead)) as direction,
        max(abs(lead)) as lead,
        min(distance) as distance,
        unnest(max({
            'strength': abs(lead) * evidence,
            'evidence': evidence,
            'term_start': first_word,
            'term_end': last_word,
            'agreement': if(is_rival_subject, 0, agreement)
        }))
    from mentions
    where feature <> 'overall'
    group by pair_no, feature
    having direction <> 0
),

by_pair as (
    select
        pair_no,
        -- A vote against the rival's side may be a vote on the rival: "I prefer the Z5".
        max(evidence) filter (feature = 'overall' and agreement > 0) as agreement,
        max(abs(lead)) filter (feature <> 'overall') as feature_lead
    from mentions
    group by pair_no
)

select
    pair_no,
    feature,
    'feature' as model,
    side * direction as side,
    {
        'intercept': 1,
        'side_times_lead': abs(side) * lead,
        'evidence': internal.log_odds(evidence),
        'agreement': agreement * direction,
        'plainness': plainness,
        'is_only_feature': count(*) over (partition by pair_no) = 1,
        'distance': ln(1 + distance),
        'names': ln(greatest(names, 1))
    }::map(varchar, double) as inputs,
    list_distinct(word_ids[term_start:term_end]) as word_ids
from pairs
join by_feature using (pair_no)
union all
select
    pair_no,
    'overall' as feature,
    'overall' as model,
    side,
    {
        'intercept': 1,
        'side': internal.log_odds(surest_side),
        'plainness': plainness,
        'opposite_side': opposite_side,
        'agreement': agreement,
        'feature_lead': feature_lead,
        'sentences': ln(sentences),
        'position': first_word / len(word_ids),
        'in_title': in_title
    }::map(varchar, double) as inputs,
    list_distinct(word_ids) as word_ids
from pairs
left join by_pair using (pair_no);
