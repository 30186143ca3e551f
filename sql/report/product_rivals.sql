-- The products that each is most often compared with, and the best sentence for the side that prevails.
with tallies as (
    select product_no, rival_no, count(*) filter (kind = 'win') as wins, count(*) filter (kind = 'loss') as losses
    from report_contests
    where feature = 'overall' and product_no between $first and $last
    group by product_no, rival_no
    qualify row_number() over (partition by product_no, wins > losses order by wins + losses desc, rival_no) <= 5
),

examples as (
    select product_no, rival_no, review_no, stored.text, span_start, span_end
    from report_contests
    join tallies using (product_no, rival_no)
    join internal.sentence_texts as stored using (text_no, sentence_no)
    where feature = 'overall' and (kind = 'win') = (wins > losses)
    qualify row_number() over (
        partition by product_no, rival_no
        order by round(report_contests.confidence - length_fault(length(stored.text)), 4) desc, review_no, sentence_no
    ) = 1
)

select
    tallies.product_no,
    rivals.name,
    rivals.slug,
    wins,
    losses,
    parts_of(shortened(text, 400), span_start, span_end) as parts,
    coalesce(byline, '') as source
from tallies
join examples using (product_no, rival_no)
join report_reviews using (review_no)
join report_products as rivals on rivals.product_no = rival_no
order by tallies.product_no, wins + losses desc, rival_no;
