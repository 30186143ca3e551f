-- The vote that each corrected sentence casts on each feature that its corrections affect.
with matched as (
    select distinct domain, text_no, sentence_no, feature, polarity
    from internal.corrected_sentences
    join corrections using (correction_no)
    join internal.counted_reviews using (text_no)
    join products using (product_id)
    join category_domains using (category)
    where feature is null or feature = 'overall' or (domain, feature) in (select (domain, feature) from features)
),

mentioned as (
    select
        domain,
        text_no,
        sentence_no,
        feature,
        first(span_start order by confidence desc, span_start) as span_start,
        first(span_end order by confidence desc, span_start) as span_end,
        first(phrase_start order by confidence desc, span_start) as phrase_start,
        first(phrase_end order by confidence desc, span_start) as phrase_end
    from internal.labelled_mentions('matched')
    semi join matched using (domain, text_no, sentence_no)
    group by all
),

-- A vote on a feature that was not found in the sentence moves the sentence to that feature.
sentences as (
    select
        domain,
        text_no,
        sentence_no,
        list(distinct mentioned.feature) filter (mentioned.feature is not null) as found,
        list(distinct matched.feature) filter (matched.feature is not null) as listed,
        max(polarity) filter (matched.feature is null) as polarity_of_all,
        list(distinct matched.feature) filter (matched.feature is not null and polarity <> 0) as voted
    from matched
    left join mentioned using (domain, text_no, sentence_no)
    group by all
),

affected_features as (
    select
        *,
        unnest(list_distinct(list_concat(found, listed, ['overall']))) as feature,
        not list_has_all(coalesce(found, ['overall']), coalesce(voted, [])) as is_moved
    from sentences
),

votes as (
    select
        domain,
        text_no,
        sentence_no,
        feature,
        coalesce(
            matched.polarity,
            polarity_of_all * list_contains(coalesce(found, ['overall']), feature)::tinyint,
            if(is_moved, 0, null)
        ) as polarity
    from affected_features
    left join matched using (domain, text_no, sentence_no, feature)
)

select
    votes.*,
    coalesce(span_start, 0) as span_start,
    coalesce(span_end, stored.length) as span_end,
    phrase_start,
    phrase_end
from votes
join internal.sentences as stored using (text_no, sentence_no)
left join mentioned using (domain, text_no, sentence_no, feature)
where votes.polarity is not null;
