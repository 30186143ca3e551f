-- The pairs that are most often compared on each feature, each with the more often preferred product first.
with tallies as (
    select cell_no, feature, rival_no, count(*) filter (kind = 'win') as wins, count(*) filter (kind = 'loss') as losses
    from report_contests
    group by all
)

select
    winner.category,
    winner.feature,
    {'name': winner.name, 'slug': winner.slug, 'rank': winner.rank} as winner,
    {'name': loser.name, 'slug': loser.slug, 'rank': loser.rank} as loser,
    wins,
    losses
from tallies
join report_cells as winner using (cell_no)
join report_cells as loser on loser.product_no = tallies.rival_no and loser.feature = tallies.feature
where (wins, loser.product_no) > (losses, winner.product_no) and winner.rank is not null and loser.rank is not null
qualify row_number() over (
    partition by winner.category, winner.feature order by wins + losses desc, winner.product_no, loser.product_no
) <= 60
order by 1, 2, wins + losses desc, winner.product_no, loser.product_no;
