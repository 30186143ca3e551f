insert into rejects
select $file, line, problem from bad_rows;

-- Line ends and the spelling of accents belong to the system that saved the file, and not to the review.
insert into staged_rows by name
with tidied as (
    select * replace (
        nfc_normalize(replace(title, chr(13) || chr(10), chr(10))) as title,
        nfc_normalize(replace(coalesce(text, ''), chr(13) || chr(10), chr(10))) as text
    )
    from good_rows
)

select
    * exclude (product_id, author),
    coalesce(product_id, name) as listing_id,
    -- Stored in warehouses, so it must never change.
    ('0x' || left(md5(concat(title, chr(31), text)), 16))::ubigint as text_hash,
    length(text) + coalesce(length(title), 0) as text_length,
    md5(lower(author)) as author_hash
from tidied;

insert into staged_cells by name
select * from good_cells;
