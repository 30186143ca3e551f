select distinct postings.listing_id
from internal.postings
inner join staged_rows using (text_hash)
where
    list_contains($listing_ids, postings.listing_id)
    and (
        staged_rows.is_distinctive
        or (staged_rows.review_id = postings.input_id and try_cast(staged_rows.review_id as bigint) is null)
    );
