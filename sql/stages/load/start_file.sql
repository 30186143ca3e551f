delete from rejects where file = $file;
delete from emptied_fields where file = $file;

create or replace temp table staged_rows (
    row_no bigint,
    line bigint,
    review_id varchar,
    listing_id varchar,
    title varchar,
    text varchar,
    text_hash ubigint,
    text_length integer,
    author_hash varchar,
    source varchar,
    name varchar,
    brand varchar,
    category varchar,
    aliases varchar[],
    "group" varchar,
    parent_id varchar
);

-- Dates, ratings, prices and kept columns, as they were written.
create or replace temp table staged_cells (row_no bigint, line bigint, field varchar, value varchar);
