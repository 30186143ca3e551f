-- A feature may be given by its name or its label, in any case.
with spellings as (
    select lower(spelling) as spelling, first(feature order by spelling <> feature, feature) as known_feature
    from (select feature, unnest([feature, label]) as spelling from features)
    group by all
)

select
    place,
    file,
    line,
    internal.masked(text) as text,
    internal.sentence_key(text) as key,
    coalesce(known_feature, lower(feature)) as feature,
    polarity,
    typed
from rows
left join spellings on spelling = lower(feature)
order by place;
