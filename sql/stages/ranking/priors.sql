with cells as (
    select products.category, listed.feature, products.product_id,
        coalesce(tallies.mentions, 0) as mentions, coalesce(tallies.votes, 0) as votes, coalesce(tallies.praise, 0) as praise,
        coalesce(standings.strength / (1 + standings.strength), 0.7) as start
    from products
    semi join tallies using (product_id)
    join (select category, feature from category_domains join features using (domain) where not $overall
        union select category, 'overall' from products where $overall) as listed using (category)
    left join tallies using (category, feature, product_id)
    left join standings using (product_id)
)
select category, feature, product_id, coalesce(positive, 0) as positive, coalesce(negative, 0) as negative, mentions, praise, votes - praise as complaints,
    20 * start as prior_praise, 20 * (1 - start) as prior_complaints,
    sqrt(1 / (praise + prior_praise) + 1 / (complaints + prior_complaints)) as spread
from cells left join ranked_sentences using (category, feature, product_id);
