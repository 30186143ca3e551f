delete from internal.product_mentions;

insert into internal.product_mentions by name
with codes as (
    select category, lower(regexp_extract(name, '\b[A-Za-z]+[0-9]+[A-Za-z]*\b')) as word, min(product_id) as named_id
    from products
    group by all
    having count(*) = 1
),

words as (
    select text_no, sentence_no, sides, unnest(words) as word, unnest(starts) as start,
        generate_subscripts(words, 1) as word_no
    from internal.sentences
    where is_comparative
)

select distinct
    product_id, text_no, sentence_no, word_no as first_word, word_no as last_word, start as span_start,
    start + length(word) as span_end, word as name, named_id, internal.span_label(sides, word_no, word_no) as side
from words
join internal.counted_reviews using (text_no)
join products using (product_id)
join codes using (category, word);
