with counted as (
    select count(*) as reviews, count(*) filter (not is_english) as not_english
    from internal.counted_reviews
    left join internal.labelled_texts using (text_no)
)

select
    reviews,
    not_english,
    coalesce((
        select greatest(counted.reviews - latest.reviews, 0)
        from (from refreshes order by refresh_no desc limit 1) as latest
        where coalesce(latest.since, latest.until) is not null
    ), 0) as outside_window,
    (select count(*) from sentences) as sentences,
    (select count(*) from opinions where polarity <> 0) as opinions,
    (select count(*) from comparisons) as comparisons,
    (select count(*) from products) as products,
    (select count(distinct product_id) from rankings) as ranked
from counted;
