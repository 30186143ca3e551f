-- The terms of each product's score in a trial ranking, beside the mean rating that they should predict.
with rated as (
    select
        product_id,
        feature,
        avg(share) as share,
        count(*) as ratings
    from votes
    where rating is not null
    group by all
)

select
    domain,
    feature,
    terms,
    share - shrinkage as target,
    ratings / (ratings + 30) as weight
from text_estimates
join rated using (product_id, feature)
where len(terms) > 3
order by domain, feature, product_id;
