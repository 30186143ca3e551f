-- Each row of a relation with `source`, `language`, `is_incentivised` and `kept`, once for each segment that it is in.
-- A kept column takes the place of a dimension of the same name.
create or replace macro internal.by_dimension(relation) as table
from (
    select
        * exclude (source, is_incentivised, kept),
        unnest(['source', 'language', 'incentivised'] || coalesce(map_keys(kept), [])) as dimension,
        unnest([
            case when kept['source'] is null then source end,
            case when kept['language'] is null then language end,
            case when kept['incentivised'] is null and is_incentivised then 'yes' end
        ] || coalesce(map_values(kept), [])) as value
    from query_table(relation)
) as entries
where entries.value is not null;

create or replace view review_segments as
with described as (
    from internal.counted_reviews left join internal.labelled_texts using (text_no)
)

select review_id, segments.dimension, segments.value
from internal.by_dimension('described') as segments;

comment on view review_segments is 'A group that a review falls in, such as its app version or its country.';
comment on column review_segments.review_id is 'The review.';
comment on column review_segments.dimension is
    'version, variant, country, language, source, incentivised, or the name of a column stored with --keep.';
comment on column review_segments.value is 'The review''s value, as text. A review without one has no row.';
