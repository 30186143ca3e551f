-- Temporary, because it calls Python: no other client could run it.
create temp macro opinions_in(text, domain := null, category := null) as
    reviewdb_opinions(text::varchar, domain::varchar, category::varchar);
