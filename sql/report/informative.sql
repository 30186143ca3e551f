-- The fullest reviews of each product on each feature, as in the macro informative_reviews, which answers for one at a time.
create or replace temp table report_informative as
with fullest as (
    select cell_no, product_no, review_id, feature, text_no, byline, comprehensiveness.rank
    from comprehensiveness
    join report_reviews using (review_id, product_id)
    join report_cells using (product_id, feature)
    where report_cells.rank is not null and ($product::varchar is null or product_id = $product::varchar)
    qualify row_number() over (partition by cell_no order by comprehensiveness.rank) <= 2 * $most
),

excerpts as (
    select
        cell_no,
        product_no,
        rank,
        text_no,
        byline,
        string_agg(stored.text, ' … ' order by sentence_no) as excerpt
    from fullest
    join opinions using (review_id, feature)
    join internal.sentence_texts as stored using (text_no, sentence_no)
    group by all
    -- A review with one sentence on the feature has nothing to add to the quotes.
    having count(*) > 1
)

select
    cell_no,
    product_no,
    rank,
    shortened(texts.title, 120) as title,
    shortened(excerpt, 900) as excerpt,
    coalesce(byline, '') as source
from excerpts
join internal.texts as texts using (text_no)
qualify row_number() over (partition by cell_no order by rank) <= $most;
