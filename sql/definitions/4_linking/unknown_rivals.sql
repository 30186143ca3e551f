create or replace view unknown_rivals as
with spellings as (
    select
        products.category,
        sentence_texts.text,
        sentence_texts.text[product_mentions.span_start + 1:product_mentions.span_end] as written,
        counted_reviews.review_id,
        coalesce(product_mentions.side <> 0, false) as is_compared
    from internal.product_mentions
    join internal.counted_reviews using (product_id, text_no)
    join internal.sentence_texts using (text_no, sentence_no)
    join products using (product_id)
    where product_mentions.named_id is null
        and not product_mentions.is_brand
        and (product_mentions.is_rival or product_mentions.side <> 0)
)

select
    category,
    first(written order by uses desc, written) as name,
    count(*) as mentions,
    count(distinct review_id) as reviews,
    first(text order by is_compared desc, abs(length(text) - 80), text) as example
from (select *, count(*) over (partition by category, written) as uses from spellings)
group by category, regexp_replace(lower(written), '[^\pL\pN]', '', 'g')
order by reviews desc, category, name;

comment on view unknown_rivals is
    'A name in reviews that matches no one product of the catalogue. Add the product, or an alias, to link it.';
comment on column unknown_rivals.category is 'The category of the reviews that name it.';
comment on column unknown_rivals.name is 'The name in its commonest spelling.';
comment on column unknown_rivals.mentions is 'How many times it is named.';
comment on column unknown_rivals.reviews is 'How many reviews name it.';
comment on column unknown_rivals.example is 'One sentence that names it.';
