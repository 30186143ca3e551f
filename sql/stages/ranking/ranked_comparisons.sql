-- Comparisons on a feature, and each sentence's once more for overall.
with counted as (
    select
        category,
        comparisons.*
    from comparisons
    anti join excluded_reviews using (review_id)
    join products using (product_id)
    anti join misfits on misfits.product_id in (winner_id, loser_id)
)

select category, feature, review_id, sentence_no, product_id, winner_id, loser_id, confidence
from counted
where feature <> 'overall'
union all
select category, 'overall', review_id, sentence_no, product_id, winner_id, loser_id, max(confidence)
from counted
anti join internal.seller_features using (product_id, feature)
group by all;
