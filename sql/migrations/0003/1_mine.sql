-- The user's own products or brands, as typed.
create table internal.mine (
    name varchar not null
);
