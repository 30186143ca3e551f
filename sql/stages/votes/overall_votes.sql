-- A review's verdict is its stars. Without stars it is read from its words, and from its share of praise.
-- A review that judges only the seller ("never arrived") gives no verdict on the product, whatever its stars.
with tones as (
    select
        review_id,
        sum(praise) filter (not is_about_seller) / 100 as praise,
        sum(total) filter (not is_about_seller) / 100 as total
    from text_votes
    group by review_id
),

readings as (
    select
        review_id,
        product_id,
        rating,
        praise / total as text_share,
        -- One pseudo-opinion at the usual share tempers a review that has few.
        (praise + $usual_share) / (total + 1) as tone,
        $usual_share + word_score / 4 as wording
    from new_voters
    left join tones using (review_id)
    where total is not null or (rating is not null and tones.review_id is null)
)

select
    review_id,
    product_id,
    'overall' as feature,
    round(least(1, greatest(0, coalesce(
        (rating - 1) / 4,
        $wording_weight * wording + (1 - $wording_weight) * tone,
        tone
    ))), 4) as share,
    1 as weight,
    round(text_share, 4) as text_share,
    rating
from readings;
