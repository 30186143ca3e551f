delete from internal.counted_reviews;

insert into internal.counted_reviews by name
-- Within a product, one id from one shop is one review, and its latest version stands.
with latest_versions as (
    select postings.rowid as posting_no, input_id, text_hash, listing_id, product_id
    from internal.postings
    join listings using (listing_id)
    qualify row_number() over (
        partition by product_id, input_id, source
        order by load_no desc, date desc nulls last, text_hash, listing_id
    ) = 1
),

-- A copy on another product is still the same review.
distinct_reviews as (
    from latest_versions
    qualify row_number() over (partition by input_id, text_hash order by listing_id) = 1
),

identified as (
    select
        posting_no,
        product_id,
        case
            when listing_id = min(listing_id) over (partition by input_id) then input_id
            else input_id || '@' || listing_id
        end as review_id
    from distinct_reviews
)

select review_id, product_id, listing_id, text_no, rating, date, source, own_ratings, kept
from identified
join internal.postings on postings.rowid = identified.posting_no;
