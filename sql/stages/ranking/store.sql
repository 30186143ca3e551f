delete from votes;
insert into votes select * from new_votes order by feature, product_id, review_id;

delete from nodes;
insert into nodes by name
select
    category, feature, product_id, positive, negative, mentions, praise, complaints,
    prior_praise, prior_complaints, strength, spread, score
from new_nodes
order by category, feature, product_id;

delete from edges;
insert into edges by name select * from new_edges order by category, feature, product_id, other_id;

delete from rankings;
insert into rankings by name
select category, feature, product_id, rank, score, rank_low, rank_high, mentions
from new_rankings
order by category, feature, rank, product_id;

delete from paper_rankings;
insert into paper_rankings by name
select category, feature, product_id, rank, score
from new_paper_rankings
order by category, feature, rank, product_id;

insert into refreshes
select
    coalesce(max(refresh_no), 0) + 1,
    make_timestamp(epoch_us(now())),
    $labeller,
    $since::date,
    $until::date,
    (select count(*) from ranked_reviews)
from refreshes;

insert into ranking_history by name
select (select max(refresh_no) from refreshes) as refresh_no, * from rankings;
