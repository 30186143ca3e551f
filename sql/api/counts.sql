with counted as (
    select
        count(*) as reviews,
        count(*) filter (is_unread or language <> 'en') as not_english,
        count(*) filter (is_unread) as unread,
        count(*) filter (is_copy) as copies
    from internal.counted_reviews
    left join internal.labelled_texts using (text_no)
)

select
    reviews,
    not_english,
    unread,
    copies,
    coalesce((
        select greatest(counted.reviews - latest.reviews, 0)
        from (from refreshes order by refresh_no desc limit 1) as latest
        where coalesce(latest.since, latest.until) is not null
    ), 0) as outside_window,
    (select count(*) from internal.counted_reviews join internal.sentences using (text_no)) as sentences,
    (select count(*) from opinions where polarity <> 0) as opinions,
    (select count(*) from comparisons) as comparisons,
    (select count(*) from products) as products,
    (select count(distinct product_id) from rankings) as ranked
from counted;
