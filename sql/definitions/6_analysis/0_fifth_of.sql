-- A fixed, even division of the reviews into five parts, numbered from 0.
create or replace macro internal.fifth_of(review_id) as (md5_number_lower(review_id) % 5)::integer;
