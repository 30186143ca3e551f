from overall_votes
union all by name
select
    review_id,
    product_id,
    feature,
    round(coalesce((own_rating - 1) / 4, praise / total), 4) as share,
    coalesce(surest / 100, 1) as weight,
    round(praise / total, 4) as text_share,
    own_rating as rating
from (from text_votes where feature <> 'overall')
full join (from internal.own_feature_ratings semi join new_voters using (review_id))
    using (review_id, product_id, feature)
order by product_id, review_id;
