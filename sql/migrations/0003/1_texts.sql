alter table internal.texts rename to plain_texts;

-- Left to itself, DuckDB compresses no column that has values of over 4 KB.
create table internal.texts (
    text_no integer not null,
    text_hash ubigint not null,
    title varchar,
    text varchar not null using compression zstd
);

insert into internal.texts by name
from internal.plain_texts
order by text_no;

drop table internal.plain_texts;
