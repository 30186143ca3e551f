-- Pairs of words whose second is one that opinions aim at. A review's opinions count once.
with by_review as (
    select word as first, next_word as second, count(*) as uses, max(aim) as first_aim, max(next_aim) as second_aim
    from sampled_words
    group by word, next_word, text_no
)

select
    first,
    second,
    sum(uses)::bigint as uses,
    count(*) as reviews,
    sum(first_aim)::bigint / 100 as first_opinions,
    sum(second_aim)::bigint / 100 as second_opinions
from by_review
group by first, second
having count(*) >= 3 and sum(second_aim) >= 100
order by first, second;
