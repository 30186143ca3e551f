-- What moved since the last refresh: new leaders first, then real surprises, then the top of each list.
select
    moves.category,
    moves.feature,
    label,
    anchor,
    moves.product_id,
    report_products.name,
    slug,
    move,
    previous_rank,
    rank,
    new_mentions,
    is_surprise
from ranking_moves as moves
join report_features using (category, feature)
join report_products using (product_id)
order by
    coalesce(rank = 1 and move = 'up', false) desc,
    is_surprise desc,
    least(rank, previous_rank),
    position,
    product_no
