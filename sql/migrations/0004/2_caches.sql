-- The pairs of texts that may be copies, so that each pair's words are compared once.
create table internal.compared_texts (
    text_no integer not null,
    earlier_text_no integer not null,
    is_alike boolean not null
);

-- For each review that has its rows in `votes`, a digest of its id and of all that they depend on.
create table internal.vote_digests (
    digest ubigint not null
);
