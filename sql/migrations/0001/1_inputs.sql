-- What the user gave us. Everything else in the warehouse can be derived again from these tables.
-- No table has an index: DuckDB loads faster without, and reclaims deleted rows only where there is none.

-- Each distinct title and text once, so that copies of a review are stored and labelled once.
create table internal.texts (
    text_no integer not null,
    text_hash ubigint not null,
    title varchar,
    text varchar not null
);

-- The highest text_no that each removal or edit deleted, so that it is not given out again.
create table internal.retired_texts (
    text_no integer not null
);

-- A review as it stands on one listing.
create table internal.postings (
    listing_id varchar not null,
    input_id varchar not null,
    text_no integer not null,
    text_hash ubigint not null,
    rating double,
    date date,
    source varchar,
    own_ratings map(varchar, double),
    kept map(varchar, varchar),
    load_no integer not null
);

-- What is known of each listing. A products file outranks the product columns of a reviews file.
create table internal.listing_facts (
    listing_id varchar not null,
    from_products_file boolean not null,
    name varchar,
    brand varchar,
    category varchar,
    price double,
    aliases varchar[],
    "group" varchar,
    parent_id varchar
);

-- Choices that hold until the user makes another, as JSON.
create table internal.settings (
    name varchar not null,
    value varchar not null
);

create table rejects (
    file varchar not null,
    line bigint,
    reason varchar not null
);
comment on table rejects is 'An input row that was not loaded. Loading a file again replaces its rejects.';
comment on column rejects.file is 'The file, as it was named when loaded.';
comment on column rejects.line is 'The line on which the row starts; its row number where the format has no lines.';
comment on column rejects.reason is 'Why the row was left out.';

create table emptied_fields (
    file varchar not null,
    line bigint,
    field varchar not null,
    reason varchar not null
);
comment on table emptied_fields is 'A value that could not be read. Its row was loaded with that field empty.';
comment on column emptied_fields.file is 'The file, as it was named when loaded.';
comment on column emptied_fields.line is 'The line on which the row starts; its row number where the format has no lines.';
comment on column emptied_fields.field is 'The field that was emptied, such as date or rating.';
comment on column emptied_fields.reason is 'The value, and what is wrong with it.';
