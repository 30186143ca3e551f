-- Pairs of words that end in, or start with, a word that opinions aim at.
with pairs as (
    select
        word as first,
        next_word as second,
        text_no,
        aim as first_aim,
        lead(aim) over (partition by text_no, sentence_no order by word_no) as second_aim
    from sampled_words
)

select
    first,
    second,
    count(*) as uses,
    sum(first_aim)::bigint / 100 as first_opinions,
    sum(second_aim)::bigint / 100 as second_opinions
from pairs
where second <> ''
group by first, second
having count(distinct text_no) >= 3 and sum(greatest(first_aim, second_aim)) >= 100
order by first, second;
