with stars as (
    select product_id, round(avg(rating), 9) as stars from ranked_reviews group by product_id
)

unpivot (
    select category, feature, product_id, ours.mentions, ours.score as reviewdb, stars.stars, papers.score as paper
    from ours
    join papers using (category, feature, product_id)
    left join stars using (product_id)
)
on reviewdb, stars, paper into name method value score;
