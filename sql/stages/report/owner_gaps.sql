-- The features on which the best rival is ahead of one of the user's products, with what is most discussed first.
with best_rivals as (
    from report_cells
    where rank is not null and not is_mine
    qualify row_number() over (partition by category, feature order by place) = 1
)

select
    own.*,
    best_rivals.name as rival,
    best_rivals.slug as rival_slug,
    best_rivals.score as rival_score,
    best_rivals.rank < own.rank_low as is_clear
from report_cells as own
join best_rivals using (category, feature)
where own.is_mine and own.rank > best_rivals.rank and best_rivals.score - own.score >= 0.02 and feature <> 'overall'
order by is_clear desc, (best_rivals.score - own.score) * sqrt(own.mentions) desc, own.topic_no
