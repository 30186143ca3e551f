create or replace view ranking_moves as
with previous as (
    from ranking_history where refresh_no = (select max(refresh_no) - 1 from refreshes)
)

select
    category,
    feature,
    product_id,
    products.name,
    case
        when previous.rank is null then 'entered'
        when rankings.rank is null then 'left'
        when rankings.rank < previous.rank then 'up'
        else 'down'
    end as move,
    previous.rank as previous_rank,
    rankings.rank,
    previous.rank - rankings.rank as places_gained,
    rankings.score - previous.score as score_change,
    coalesce(rankings.mentions, 0) - coalesce(previous.mentions, 0) as new_mentions,
    coalesce(rankings.rank not between previous.rank_low and previous.rank_high, false) as is_surprise
from rankings
full join previous using (category, feature, product_id)
left join (select product_id, name from products) as products using (product_id)
where rankings.rank is distinct from previous.rank and (select count(*) from refreshes) > 1;
comment on view ranking_moves is 'A rank that differs between the last two refreshes. It is empty after the first.';
comment on column ranking_moves.category is 'The category.';
comment on column ranking_moves.feature is 'The feature, or overall.';
comment on column ranking_moves.product_id is 'The product.';
comment on column ranking_moves.name is 'Its name; null if it has been removed.';
comment on column ranking_moves.move is 'One of up, down, entered and left.';
comment on column ranking_moves.previous_rank is 'Its place before.';
comment on column ranking_moves.rank is 'Its place now.';
comment on column ranking_moves.places_gained is 'The places that it rose; below zero if it fell.';
comment on column ranking_moves.score_change is 'Its score now, less its score before.';
comment on column ranking_moves.new_mentions is 'Its mentions now, less its mentions before.';
comment on column ranking_moves.is_surprise is 'Whether its place now is outside the 90% interval that it had before.';
