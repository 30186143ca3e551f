select
    review_id,
    product_id,
    distinct_reviews.listing_id,
    distinct_reviews.text_no,
    rating,
    date,
    source,
    own_ratings,
    kept,
    postings_hash
from distinct_reviews
inner join internal.postings on posting_no = postings.rowid
order by distinct_reviews.text_no;
