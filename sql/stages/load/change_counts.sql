with changed_reviews as (
    select bool_or(is_edit) as is_edit
    from changed_postings
    where is_edit or is_new
    group by input_id, text_hash, if(is_long or not internal.is_short_number(input_id), null, (listing_id, source))
)

select
    count(*) as loaded,
    count(*) filter (is_edit) as edited
from changed_reviews;
