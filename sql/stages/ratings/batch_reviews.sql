with prices as (
    select product_id, greatest(-1.5, least(1.5, ln(price / median(price) over (partition by category)))) as dearness
    from products
    where price > 0
)

select reviews_to_rate.* exclude (text_no, lot), scores.* exclude (domain, text_no), dearness
from reviews_to_rate
left join prices using (product_id)
left join (from internal.text_scores where domain = $domain) as scores using (text_no)
where review_no between $first_review and $last_review
order by review_no;
