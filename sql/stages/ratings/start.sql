delete from internal.review_estimates;

create or replace temp table rating_sums (
    product_id varchar,
    feature varchar,
    bias double,
    reviews bigint,
    mentions bigint,
    own_ratings bigint,
    total decimal(18, 6),
    squares decimal(18, 6),
    doubt decimal(18, 6),
    surprise decimal(18, 6)
);
