-- A kept column takes the place of a dimension of the same name.
create or replace view internal.segments as
with described as (
    select
        counted.review_id,
        counted.product_id,
        counted.date,
        labelled.language,
        labelled.language is not null and not counted.is_copy as is_read,
        counted.source,
        labelled.is_incentivised,
        counted.kept
    from internal.counted_reviews as counted
    left join internal.labelled_texts as labelled using (text_no)
),

entries as (
    select *, 'source' as dimension, source as value from described where kept['source'] is null
    union all
    select *, 'language', language from described where kept['language'] is null
    union all
    select *, 'incentivised', 'yes' from described where is_incentivised and kept['incentivised'] is null
    union all
    select *, unnest(map_keys(kept)), unnest(map_values(kept)) from described where cardinality(kept) > 0
)

select * exclude (source, is_incentivised, kept)
from entries
where entries.value is not null;

create or replace view review_segments as
select
    review_id,
    segments.dimension,
    segments.value
from internal.segments;

comment on view review_segments is 'A group that a review falls in, such as its app version or its country.';
comment on column review_segments.review_id is 'The review.';
comment on column review_segments.dimension is
    'version, variant, country, language, source, incentivised, or the name of a column stored with --keep.';
comment on column review_segments.value is 'The review''s value, as text. A review without one has no row.';
