-- A built-in domain fits a category whose reviewers call the product by one of that domain's nouns.
with sampled_texts as (
    select products.category, texts.text_no
    from internal.counted_reviews
    join products using (product_id)
    join internal.texts using (text_no)
    join internal.labelled_texts using (text_no)
    where labelled_texts.is_english and list_contains($categories, products.category)
    group by products.category, texts.text_no, texts.text_hash
    qualify row_number() over (partition by products.category order by texts.text_hash) <= $sampled_texts
),

sampled_words as (
    select sampled_texts.category, text_no, unnest(sentences.words) as word
    from sampled_texts
    join internal.sentences using (text_no)
),

sizes as (
    select category, count(*) as texts from sampled_texts group by category
)

select category, domain
from sampled_words
join product_nouns using (word)
join sizes using (category)
group by category, domain, sizes.texts
having count(distinct text_no) >= 0.15 * sizes.texts
qualify row_number() over (partition by category order by count(*) desc, domain) = 1;
