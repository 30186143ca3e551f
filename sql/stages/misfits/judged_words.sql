-- The words for what a sample of reviews judges, for each suspect and for a sample of its category's products.
with suspects as (
    from feature_gaps where feature_gap >= $outlier - $name_weight / 2
),

peers as (
    select
        category,
        product_id
    from feature_gaps
    semi join suspects using (category)
    where is_measured
    qualify row_number() over (partition by category order by md5(product_id)) <= $sampled_products
),

sampled as (
    select
        category,
        product_id,
        unnest(min_by(text_no, md5(review_id), $sampled_reviews::integer)) as text_no
    from internal.counted_reviews
    join (from peers union select category, product_id from suspects) using (product_id)
    where not is_copy
    group by category, product_id
),

terms as (
    select distinct
        category,
        product_id,
        text_no,
        word_ids[last_word] as word_id
    from internal.aspect_terms
    join sampled using (text_no)
    join internal.sentences using (text_no, sentence_no)
)

select
    category,
    product_id,
    word,
    count(*) as reviews
from terms
join internal.vocabulary using (word_id)
group by all
order by all;
