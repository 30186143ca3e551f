create or replace view standings as
select
    rankings.* exclude (is_leader),
    count(*) over graph as ranked_products,
    median(score) over graph as median_score,
    case
        when rank_high < (ranked_products + 1) / 2 then 'strength'
        when rank_low > (ranked_products + 1) / 2 then 'weakness'
        else 'typical'
    end as verdict,
    is_leader
from rankings
window graph as (partition by category, feature);
comment on view standings is 'A row of rankings, set against its category.';
comment on column standings.category is 'The category.';
comment on column standings.feature is 'The feature, or overall.';
comment on column standings.product_id is 'The product.';
comment on column standings.rank is 'Its place, from 1.';
comment on column standings.score is 'Its score.';
comment on column standings.rank_low is 'The best place in the 90% interval of its rank.';
comment on column standings.rank_high is 'The worst place in that interval.';
comment on column standings.mentions is 'The reviews behind it.';
comment on column standings.ranked_products is 'The products ranked on this feature in the category.';
comment on column standings.median_score is 'Their median score.';
comment on column standings.verdict is 'A strength if the whole interval is in the top half, a weakness if it is in the bottom half, else typical.';
comment on column standings.is_leader is 'Whether it is first, or cannot be told from the first.';
