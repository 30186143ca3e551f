-- The reviews that are copies of another review than before, or of none.
with recursive originals (review_id, copy_of) using key (review_id) as (
    select review_id, min(earlier_id)
    from internal.alike_reviews
    group by review_id
    union all
    select originals.review_id, earlier.copy_of
    from originals
    inner join recurring.originals as earlier on originals.copy_of = earlier.review_id
)

select review_id as copy_id, originals.copy_of as original_id
from originals
full join (from internal.counted_reviews where is_copy) as stored using (review_id)
where originals.copy_of is distinct from stored.copy_of;
