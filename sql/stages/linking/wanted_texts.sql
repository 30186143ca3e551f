-- Each text, with a digest of the names that it is to be linked to.
with digests as (
    select category, bit_xor(md5_number(known_names::varchar))::varchar as digest
    from known_names
    group by category
)

select distinct category, product_id, text_no, coalesce(digest, '') as digest
from internal.counted_reviews
join products using (product_id)
left join digests using (category);
