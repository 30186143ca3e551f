-- An interval belongs to one feature's whole ranking, so a blend or a price filter has none.
with chosen as (
    from rank_by(map($features::varchar[], $weights::double[]), $category, $min_price, $max_price, $price_quartile)
),

intervals as (
    select product_id, rank_low, rank_high
    from rankings
    where len($features::varchar[]) = 1
        and lower(feature) = lower(($features::varchar[])[1])
        and coalesce($min_price, $max_price, $price_quartile) is null
)

select
    category,
    rank,
    rank_low,
    rank_high,
    chosen.* exclude (category, rank)
from chosen
left join intervals using (product_id)
qualify $top::bigint is null or row_number() over (partition by category order by rank, product_id) <= $top::bigint
order by category, rank, product_id;
