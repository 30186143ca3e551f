-- The reviews and comparisons that this ranking may see.
create or replace temp table ranked_reviews as
with dated as (
    select counted.review_id, counted.product_id, products.category, category_domains.domain, counted.text_no, counted.rating
    from internal.counted_reviews as counted
    join products using (product_id)
    join category_domains using (category)
    where ($since::date is null or counted.date >= $since::date)
        and ($until::date is null or counted.date <= $until::date)
        -- The whole review goes, because a comparison's sentence casts votes too.
        and counted.review_id not in (
            select review_id from comparisons where $held_out_fifth::integer is not null and internal.fifth_of(review_id) = $held_out_fifth::integer
        )
)

from dated
where $half::integer is null
union all
from dated
where $half::integer is not null
qualify row_number() over (partition by product_id order by md5(review_id)) % 2 = $half::integer;

create or replace temp table ranked_comparisons as
select comparisons.*, ranked_reviews.category
from comparisons
join ranked_reviews using (review_id)
where $comparisons;
