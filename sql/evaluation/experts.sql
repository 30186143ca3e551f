-- With ranks or scores, the candidates are the products that the expert judged, and the top quarter of a bin are the picks.
-- With a plain list of picks, the candidates are all ranked products.
with lists as (
    select feature, count(merit) > 0 as is_graded from chosen group by feature
),

candidates as (
    select scores.*, coalesce('price quartile ' || quartile, 'no price') as bin, chosen.merit, lists.is_graded,
        chosen.product_id is not null as is_listed
    from scores
    join lists using (feature)
    left join chosen using (product_id, feature)
    left join price_quartiles using (category, product_id)
    where chosen.product_id is not null or not lists.is_graded
),

picked as (
    select
        *,
        count(*) over bin as size,
        case when is_graded then rank() over (bin order by merit desc) <= ceil(size / 4) else is_listed end as is_pick
    from candidates
    window bin as (partition by category, feature, method, bin)
),

-- Products that tie for a method's last top places share them.
placed as (
    select
        *,
        count(*) filter (is_pick) over bin as picks,
        greatest(0, least(1,
            (picks - rank() over (bin order by score desc) + 1) / count(*) over (partition by category, feature, method, bin, score)
        )) as in_top
    from picked
    window bin as (partition by category, feature, method, bin)
),

bins as (
    select feature, bin, method, count(*) as products, sum(in_top) filter (is_pick) / any_value(picks) as overlap,
        any_value(picks) / count(*) as chance
    from placed
    where picks between 1 and size - 1
    group by category, feature, bin, method
)

select
    'overlap with experts' as "check",
    feature,
    coalesce(bin, 'mean') as scope,
    sum(products) filter (method = 'reviewdb')::bigint as products,
    avg(overlap) filter (method = 'reviewdb') as reviewdb,
    avg(overlap) filter (method = 'stars') as stars,
    avg(overlap) filter (method = 'paper') as paper,
    avg(chance) filter (method = 'reviewdb') as chance
from bins
group by feature, rollup (bin)
order by feature, bin nulls last;
