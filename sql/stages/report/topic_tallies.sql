-- A topic's comparisons with each rival, the most compared first.
select
    topic_no,
    report_lists.product_no,
    file,
    rival_no,
    rival,
    rivals.slug,
    coalesce(sum(report_lists.sentences) filter (kind = 'win'), 0)::integer as wins,
    coalesce(sum(report_lists.sentences) filter (kind = 'loss'), 0)::integer as losses,
    internal.is_firm_tally(wins, losses) as is_firm,
    min(first) filter (kind = 'win') as first_win,
    min(first) filter (kind = 'loss') as first_loss
from report_lists
semi join chosen using (topic_no)
join report_files using (product_no)
left join report_products as rivals on rivals.product_no = rival_no
where rival is not null
group by all
order by topic_no, wins + losses desc, rival_no, rival
