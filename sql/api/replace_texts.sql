-- Makes `new_texts` the only reviews of a warehouse in memory, all of one nameless product.
delete from internal.texts;
delete from internal.counted_reviews;

insert into internal.texts by name
select text_no, hash(text) as text_hash, text
from new_texts;

insert into internal.counted_reviews by name
select text_no::varchar as review_id, 'this' as product_id, 'this' as listing_id, text_no, false as is_copy
from new_texts;
