-- The pairs that are most often compared on each feature, each with the more often preferred product first.
with tallies as (
    select
        topic_no,
        rival_no,
        coalesce(sum(sentences) filter (kind = 'win'), 0)::integer as wins,
        coalesce(sum(sentences) filter (kind = 'loss'), 0)::integer as losses,
        min(first) filter (kind = 'win') as first_win,
        min(first) filter (kind = 'loss') as first_loss
    from report_lists
    where rival_no > 0
    group by all
)

select
    winner.category,
    winner.feature,
    {name: winner.name, slug: winner.slug, rank: winner.rank} as winner,
    {name: loser.name, slug: loser.slug, rank: loser.rank} as loser,
    winner.product_no,
    file,
    wins,
    losses,
    first_win,
    first_loss,
    internal.is_firm_tally(wins, losses) as is_firm
from tallies
join report_cells as winner using (topic_no)
join report_files on report_files.product_no = winner.product_no
join report_cells as loser on loser.product_no = tallies.rival_no and loser.feature = winner.feature
where (wins, loser.product_no) > (losses, winner.product_no) and winner.rank is not null and loser.rank is not null
qualify row_number() over (
    partition by winner.category, winner.feature order by wins + losses desc, winner.product_no, loser.product_no
) <= 60
order by 1, 2, wins + losses desc, winner.product_no, loser.product_no
