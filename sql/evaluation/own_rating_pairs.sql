-- The mean of fewer than five ratings says more about the reviewers than about the product.
with truth as (
    select votes.product_id, votes.feature, round(avg(votes.rating), 9) as other
    from votes
    semi join ranked_reviews using (review_id)
    where votes.feature <> 'overall'
    group by all
    having count(votes.rating) >= 5
)

select category, feature, method, score, other from scores join truth using (product_id, feature);
