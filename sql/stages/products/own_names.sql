-- The names in the reviews of each nameless product, but for those that the wording gives to another product.
-- An id such as "Uber" or "red-kettle-2" is a name already.
select product_id, name_spans.name, list(distinct text_no) as texts
from internal.name_spans
join internal.counted_reviews using (text_no)
join internal.listed_products using (product_id)
where listed_products.name = product_id
    and regexp_matches(product_id, '\d')
    and not contains(product_id, ' ')
    and (not regexp_matches(product_id, '\p{Ll}{3}') or regexp_matches(product_id, '(?:\d.*){5}'))
    and is_name
    and not is_other
    and not is_copy
group by all
order by product_id, name_spans.name;
