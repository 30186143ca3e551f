-- Whatever stands on a side of a comparison. "This one" is the reviewed product, and "my phone" is no known one.
-- A review of a case or a book compares no products.
with accessories as (
    select product_id
    from internal.model_names
    join products using (product_id)
    qualify accessory <> ''
        and count(*) over (partition by category, accessory) * 2 <= count(*) over (partition by category)
),

texts as (
    select distinct product_id, text_no, domain, brand as own_brand
    from internal.counted_reviews
    join products using (product_id)
    join category_domains using (category)
    anti join accessories using (product_id)
    where not is_copy
),

comparative as (
    select texts.*, sentence_no, if(polarities is null, polarity * confidence, null) as sentence_vote
    from internal.sentences
    join texts using (text_no)
    where is_comparative and not is_wish
)

select comparative.*, product_mentions.* exclude (product_id, text_no, sentence_no)
from internal.product_mentions
join comparative using (product_id, text_no, sentence_no)
union all by name
select
    comparative.*,
    first_word,
    span_start,
    span_end,
    if(is_other, null, product_id) as named_id,
    if(is_other, null, own_brand) as brand,
    is_other,
    side
from internal.name_spans
join comparative using (text_no, sentence_no)
where not is_name;
