-- How often each starred English review uses each word that reviews of many products use.
with uses as (
    select
        review_id,
        product_id,
        word_id,
        count(*) as uses
    from (
        select review_id, product_id, unnest(word_ids) as word_id
        from internal.domain_reviews
        join internal.sentences using (text_no)
        where rating is not null and language = 'en'
    )
    group by all
)

select
    review_id,
    word,
    uses
from uses
join internal.vocabulary using (word_id)
semi join (select word_id from uses group by all having count(distinct product_id) >= $fewest_products) using (word_id);
