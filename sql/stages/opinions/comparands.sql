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
    select distinct product_id, text_no, domain, own_brand
    from pending_reviews
    anti join accessories using (product_id)
),

comparative as (
    select
        texts.*,
        sentence_no,
        if(polarities is null, polarity * confidence, null) as sentence_vote,
        in_title,
        word_ids
    from internal.sentences
    semi join internal.product_mentions using (text_no, sentence_no)
    join texts using (text_no)
    where is_comparative and not is_wish
)

select comparative.*, product_mentions.* exclude (product_id, text_no, sentence_no), true as is_name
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
    side,
    is_name
from internal.name_spans
join comparative using (text_no, sentence_no)
where not is_name and not exists (
    from internal.product_mentions as named
    where named.product_id = comparative.product_id
        and named.text_no = name_spans.text_no
        and named.sentence_no = name_spans.sentence_no
        and named.first_word <= name_spans.last_word
        and named.last_word >= name_spans.first_word
);
