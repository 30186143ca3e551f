-- It reads the temporary tables of a trial ranking.
with stars as (
    select
        product_id,
        rating_share as stars
    from tallies
    where feature = 'overall'
)

unpivot (
    select category, feature, product_id, nodes.mentions, nodes.score as reviewdb, stars.stars, papers.score as paper
    from nodes
    join paper_rankings as papers using (category, feature, product_id)
    left join stars using (product_id)
)
on reviewdb, stars, paper into name method value score;
