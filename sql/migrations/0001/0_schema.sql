-- Tables in `internal` are the product's own, and may change in any release.
create schema internal;

create table internal.migrations (
    format_version integer not null,
    applied_at timestamp not null
);
