-- A hash of the postings that a review was counted from.
alter table internal.counted_reviews add column postings_hash ubigint;

-- The pairs of texts that may be copies, so that each pair's words are compared once.
create table internal.compared_texts (
    text_no integer not null,
    earlier_text_no integer not null,
    is_alike boolean not null
);

-- A review that is a copy of an earlier one, and a bucket of like openings in which that was found.
create table internal.alike_reviews (
    bucket ubigint not null,
    review_id varchar not null,
    earlier_id varchar not null
);

-- For each review that has its rows in `votes`, a digest of its id and of all that they depend on.
create table internal.vote_digests (
    digest ubigint not null
);
