-- The reviews that an id of the input gives depend on its own postings alone, so only those of a new hash are counted.
select
    input_id,
    hash(input_id, count(*), bit_xor(hash(
        listing_id, product_id, merged_by, id_scope, source, version, load_no,
        text_no, text_hash, rating, date, own_ratings, kept
    ))) as postings_hash
from internal.listed_postings
inner join listings using (listing_id)
group by input_id;
