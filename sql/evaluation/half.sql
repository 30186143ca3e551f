-- Half of each product's reviews, by a fixed lot.
select review_id
from internal.domain_reviews
where internal.in_window(date, $since::date, $until::date)
qualify row_number() over (partition by product_id order by md5(review_id)) % 2 = $half;
