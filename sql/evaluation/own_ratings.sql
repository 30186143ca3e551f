-- The mean of fewer than five ratings says more about the reviewers than about the product.
select
    votes.product_id,
    feature,
    round(avg(votes.rating), 9) as other
from votes
join internal.counted_reviews using (review_id)
where feature <> 'overall' and votes.rating is not null and internal.in_window(date, $since::date, $until::date)
group by all
having count(*) >= 5;
