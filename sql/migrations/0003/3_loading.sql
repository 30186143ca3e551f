alter table internal.counted_reviews add column is_copy boolean default false;
alter table internal.counted_reviews add column copy_of varchar;

-- A review as it stands on one listing, with what it takes to know it again.
create table internal.traced_postings (
    listing_id varchar not null,
    input_id varchar not null,
    text_no integer not null,
    text_hash ubigint not null,
    rating double,
    date date,
    source varchar,
    own_ratings map(varchar, double),
    kept map(varchar, varchar),
    load_no integer not null,
    -- Of the text without its title, pros and cons.
    body_hash uinteger,
    is_long boolean,
    author_hash usmallint,
    -- The identifying fields that its files had columns for, such as 'author date id rating'.
    fields varchar,
    -- When it was last edited, and the date of the export that gave this version.
    version date,
    exported date,
    -- The file and the row that it was last changed by.
    file_hash bigint,
    row_no uinteger
);

insert into internal.traced_postings by name
select
    postings.*,
    ('0x' || left(md5(concat(left(text, 100), length(text))), 8))::uinteger as body_hash,
    length(text) >= 80 as is_long,
    concat_ws(
        ' ',
        case when date is not null then 'date' end,
        case when not regexp_full_match(input_id, '[0-9a-f]{20}') then 'id' end,
        case when rating is not null then 'rating' end,
        case when source is not null then 'source' end,
        'text'
    ) as fields,
    date as version
from internal.postings
inner join internal.texts using (text_no);

drop table internal.postings;
alter table internal.traced_postings rename to postings;

-- What is left of a removed review: no text, but enough to leave it out of later loads.
create table internal.removed_postings as
select * exclude (text_no, own_ratings, kept, load_no) from internal.postings limit 0;

-- With no source, the listing is removed in every shop.
create table internal.removed_listings (
    listing_id varchar not null,
    source varchar
);

alter table internal.listing_facts add column source varchar;
alter table internal.listing_facts add column exported date;

-- An id that shops use for different products, and the listing that it is in each.
create table internal.split_listings (
    listing_id varchar not null,
    source varchar not null,
    split_id varchar not null
);

-- Texts that share a signature may be near copies.
create table internal.text_signatures (
    text_no integer not null,
    signatures uinteger[] not null,
    word_bits ubigint not null
);

-- A digest of the listings as they were when their titles were last read.
create table internal.catalogue_digests (digest varchar);
