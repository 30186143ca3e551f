create or replace view review_segments as
with entries as (
    select
        counted.review_id,
        unnest(map_entries(map_concat(
            map {
                'source': counted.source,
                'language': labelled.language,
                'incentivised': case when labelled.is_incentivised then 'yes' end
            },
            counted.kept
        ))) as entry
    from internal.counted_reviews as counted
    left join internal.labelled_texts as labelled using (text_no)
)

select
    review_id,
    entry.key as dimension,
    entry.value
from entries
where entry.value is not null;

comment on view review_segments is 'A group that a review falls in, such as its app version or its country.';
comment on column review_segments.review_id is 'The review.';
comment on column review_segments.dimension is
    'version, variant, country, language, source, incentivised, or the name of a column stored with --keep.';
comment on column review_segments.value is 'The review''s value, as text. A review without one has no row.';
