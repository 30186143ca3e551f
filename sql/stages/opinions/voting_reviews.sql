-- Each review that votes, with a digest of all that its opinions and comparisons depend on besides its labels.
with corrected as (
    select domain, text_no, bit_xor(hash(corrected_votes)) as digest
    from internal.corrected_votes
    group by all
),

branded as (
    select text_no, bit_xor(hash(brand)) as digest
    from outside_brands
    group by all
)

select
    review_id,
    product_id,
    text_no,
    domain,
    brand as own_brand,
    hash(product_id, text_no, domain, brand, domains.digest, linked_texts.digest, corrected.digest, branded.digest)
        as digest
from internal.counted_reviews
join products using (product_id)
join category_domains using (category)
join internal.linked_texts using (product_id, text_no)
left join internal.domains using (domain)
left join corrected using (domain, text_no)
left join branded using (text_no)
where not is_copy;
