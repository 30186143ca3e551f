-- Within a product, one id from one shop is one review, and its latest version stands. Short numbers may start again
-- on each listing, unless the listings share their reviews.
with latest_versions as (
    select
        posting_no,
        input_id,
        postings_hash,
        text_no,
        text_hash,
        id_scope,
        source,
        listing_id,
        product_id
    from internal.listed_postings
    inner join (from hashed_ids anti join internal.counted_reviews using (postings_hash)) using (input_id)
    inner join listings using (listing_id)
    qualify row_number() over (
        partition by
            product_id, input_id, source,
            if(internal.is_short_number(input_id) and merged_by is distinct from 'reviews', listing_id, null)
        order by version desc nulls last, load_no desc, text_hash, listing_id
    ) = 1
),

-- A copy on another product is still the same review.
kept_once as (
    from latest_versions
    qualify row_number() over (partition by input_id, text_hash, id_scope order by listing_id, source) = 1
)

select
    posting_no,
    postings_hash,
    text_no,
    product_id,
    listing_id,
    case
        when row_number() over (partition by input_id order by listing_id, source) = 1 then input_id
        when count(*) over (partition by input_id, listing_id) = 1 then input_id || '@' || listing_id
        else concat_ws('@', input_id, listing_id, source)
    end as review_id
from kept_once;
