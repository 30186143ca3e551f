create or replace view unknown_rivals as
with spellings as (
    select
        products.category,
        product_mentions.name,
        regexp_replace(lower(product_mentions.name), '[^\pL\pN]', '', 'g') as letters,
        counted_reviews.review_id,
        sentences.text,
        sentences.is_comparative,
        count(*) over (partition by products.category, product_mentions.name) as uses
    from internal.product_mentions
    join internal.counted_reviews using (product_id, text_no)
    join internal.sentences using (text_no, sentence_no)
    join products using (product_id)
    where product_mentions.named_id is null
)

select
    category,
    first(name order by uses desc, name) as name,
    count(*) as mentions,
    count(distinct review_id) as reviews,
    first(text order by is_comparative desc, abs(length(text) - 80), text) as example
from spellings
group by category, letters
order by reviews desc, category, name;

comment on view unknown_rivals is
    'A name in reviews that matches no one product of the catalogue. Add the product, or an alias, to link it.';
comment on column unknown_rivals.category is 'The category of the reviews that name it.';
comment on column unknown_rivals.name is 'The name in its commonest spelling.';
comment on column unknown_rivals.mentions is 'How many times it is named.';
comment on column unknown_rivals.reviews is 'How many reviews name it.';
comment on column unknown_rivals.example is 'One sentence that names it.';
