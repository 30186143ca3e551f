-- Pairs of words whose second is one that opinions aim at.
select
    word as first,
    next_word as second,
    count(*) as uses,
    sum(aim)::bigint / 100 as first_opinions,
    sum(next_aim)::bigint / 100 as second_opinions
from sampled_words
group by all
having count(distinct text_no) >= 3 and sum(next_aim) >= 100
order by first, second;
