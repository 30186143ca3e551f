-- Half of a whole category's sample is each product's latest, and half is drawn by chance.
-- A product's part goes with the square root of its size, so that a small one's fault can still be found.
-- Reviews of one or two stars are four times as likely to be in it.
-- Any other sample is the latest texts, and only what is mostly in the latest third of them is new.
with placed as (
    select
        texts.*,
        searches.* exclude (category),
        least(
            row_number() over (partition by product_no order by date desc nulls last, text_no desc),
            row_number() over (partition by product_no order by hash(text_no))
        ) / sqrt(count(*) over (partition by product_no)) / if(is_low, 4, 1) as place
    from texts
    join searches using (category)
),

chosen as (
    select
        *,
        row_number() over (
            partition by category
            order by if(is_whole, place, (text_no <= searched_to)::integer), date desc nulls last, text_no desc
        ) as turn
    from placed
    qualify turn <= sample_size
)

select
    category,
    text_no,
    is_low,
    product_no,
    hash(version) as version_no,
    coalesce(date > max(date) filter (date <= current_date + 1) over () - 14, false) as is_latest,
    full_sample,
    is_whole or turn <= sample_size / 3 as is_recent
from chosen
order by category, text_no
