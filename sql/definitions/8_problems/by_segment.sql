create or replace macro by_segment(product, dimension) as table
with own_reviews as (
    from internal.read_reviews where read_reviews.product_id = internal.product_named(product)
),

own_segments as materialized (
    select segments.review_id, segments.dimension as kind, segments.value
    from internal.by_dimension('own_reviews') as segments
),

chosen as (
    from own_segments
    where dimension is null
        or kind = (select internal.choice('dimension', dimension::varchar, list(distinct kind)) from own_segments)
),

sizes as (
    select kind, value, count(*) as reviews from chosen group by all
),

-- The overall vote takes in the stars. A feature's is the text's alone.
counts as (
    select
        kind,
        value,
        votes.feature,
        count(*) filter (praised > 0.5) as praise,
        count(*) filter (praised < 0.5) as complaints
    from chosen
    join (
        select review_id, feature, case when feature = 'overall' then share else text_share end as praised
        from votes
        where votes.product_id = internal.product_named(product)
    ) as votes using (review_id)
    group by all
),

cells as (
    select
        kind,
        value,
        feature,
        reviews,
        coalesce(counts.praise, 0) as praise,
        coalesce(counts.complaints, 0) as complaints,
        sum(reviews) over alike as all_reviews,
        sum(counts.complaints) over alike as all_complaints
    from sizes
    join (select distinct kind, feature from counts where praise + complaints > 0) using (kind)
    left join counts using (kind, value, feature)
    window alike as (partition by kind, feature)
)

select
    value,
    feature,
    reviews,
    praise,
    complaints,
    internal.share_differs(
        complaints, reviews, all_complaints, all_reviews, greatest(count(*) filter (all_reviews > reviews) over (), 1)
    ) as differs,
    complaints / reviews as complaint_share,
    (all_complaints - complaints) / nullif(all_reviews - reviews, 0) as complaint_share_elsewhere,
    kind as dimension
from cells
order by kind, value, feature;
comment on macro table by_segment is 'Each feature of a product within each value of a dimension of review_segments, or of every dimension if that is null, over all dates. reviews counts the segment''s reviews whose text was read. differs is true where the share of them that complain differs from the other values'' by more than chance, at 5% for all rows together. Returns value, feature, reviews, praise, complaints, differs, complaint_share, complaint_share_elsewhere, dimension.';
