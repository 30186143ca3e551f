create table listings (
    listing_id varchar not null,
    product_id varchar not null,
    name varchar,
    merged_by varchar
);
comment on table listings is 'An id from the input, and the product that it belongs to.';
comment on column listings.listing_id is 'The product id as the input gave it.';
comment on column listings.product_id is 'The product: the listing itself, unless it was merged.';
comment on column listings.name is 'The listing''s full name in the input.';
comment on column listings.merged_by is 'Why it shares a product: group, parent, reviews or name. Null if it stands alone.';

create table products (
    product_id varchar not null,
    name varchar not null,
    brand varchar,
    category varchar not null,
    price double
);
comment on table products is 'A product, with its colours, kits and bundles merged.';
comment on column products.product_id is 'One of its listings'' ids. It stays when another listing joins.';
comment on column products.name is 'A short name for display; the id where the input has no name.';
comment on column products.brand is 'The brand from the input, or else from the name.';
comment on column products.category is 'Products compete within a category. It is ''all'' where the input gives none.';
comment on column products.price is 'The lowest price among its listings.';

-- Each review once, on the product that it belongs to.
create table internal.counted_reviews (
    review_id varchar not null,
    product_id varchar not null,
    listing_id varchar not null,
    text_no integer not null,
    rating double,
    date date,
    source varchar,
    own_ratings map(varchar, double),
    kept map(varchar, varchar)
);

-- Each way in which a product's listings name it, in parts: Sony | Cyber-shot | DSC | RX100 | Mark II.
create table internal.model_names (
    product_id varchar not null,
    brand varchar,
    series varchar[] not null,
    prefix varchar not null,
    code varchar not null,
    variant varchar[] not null,
    tags varchar[] not null,
    part_number varchar not null,
    year varchar not null,
    generation varchar,
    size varchar,
    accessory varchar not null,
    is_place boolean not null
);
