select
    -- A topic is anything with sentences or a trend. This one holds a brand's comparisons on the feature.
    -row_number() over (order by category, feature)::integer as topic_no,
    category,
    feature,
    if(feature = 'overall', 'Overall', internal.shortened(coalesce(label, feature), 60)) as label,
    internal.shortened(description, 300) as description,
    if(regexp_full_match(feature, '[a-z0-9_]{1,40}'), feature, internal.slug_of(feature, feature)) as anchor,
    coalesce(position, 0) as position,
    sentences,
    positive_subjective as positive,
    negative_subjective as negative,
    rff,
    importance,
    coalesce(mentions_to_rank, 1) as mentions_to_rank,
    coalesce(mentions_to_lead, 1) as mentions_to_lead
from feature_stats
left join category_domains using (category)
left join features using (domain, feature)
semi join report_categories using (category)
