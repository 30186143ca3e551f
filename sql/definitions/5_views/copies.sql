create or replace view copies as
select
    review_id,
    product_id,
    copy_of
from internal.counted_reviews
where is_copy;

comment on view copies is 'A review that repeats a long text on the same product, exactly or nearly. It casts no vote.';
comment on column copies.review_id is 'The copy.';
comment on column copies.product_id is 'The reviewed product.';
comment on column copies.copy_of is 'The earliest review with that text, which votes for them all.';
