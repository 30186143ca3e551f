-- The reviews and comparisons that this ranking may see.
create or replace temp table ranked_reviews as
with dated as (
    select review_id, product_id, category, domain, text_no, rating
    from internal.domain_reviews as counted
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

-- There are usually none, so leaving these out is quicker than keeping the others in.
create or replace temp table unranked_reviews as
select review_id from internal.counted_reviews anti join ranked_reviews using (review_id);

create or replace temp table ranked_comparisons as
select comparisons.*, ranked_reviews.category
from comparisons
join ranked_reviews using (review_id)
where $comparisons;
