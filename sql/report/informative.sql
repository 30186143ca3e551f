-- What the macro informative_reviews gives for one product and feature, for all of them at once.
create or replace temp table report_informative as
with fullest as (
    select cell_no, product_no, review_id, feature, text_no, byline, comprehensiveness.rank
    from comprehensiveness
    semi join opinions using (review_id, feature)
    join report_reviews using (review_id, product_id)
    join report_cells using (product_id, feature)
    where report_cells.rank is not null and ($product::varchar is null or product_id = $product::varchar)
    qualify row_number() over (partition by cell_no order by comprehensiveness.rank) <= $most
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
    join internal.sentences as stored using (text_no, sentence_no)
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
join internal.texts as texts using (text_no);
