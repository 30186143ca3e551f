with leaders as (
    from rankings qualify row_number() over (partition by category, feature order by rank, product_id) <= 10
),

quotes as (
    select product_id, feature, arg_max(sentence, (confidence, -abs(length(sentence) - 70), sentence)) as quote
    from opinion_details
    semi join leaders using (product_id, feature)
    join (from refreshes order by refresh_no desc limit 1) as latest
        on (since is null or date >= since) and (until is null or date <= until)
    where polarity > 0
    group by all
)

select leaders.*, products.name, quotes.quote
from leaders
join products using (product_id)
left join quotes using (product_id, feature)
order by leaders.category, feature, rank, product_id;
