-- These three hashes are stored in warehouses, so they must never change.
create or replace macro internal.text_hash(title, text) as
    ('0x' || left(md5(concat(title, chr(31), text)), 16))::ubigint;

create or replace macro internal.body_hash(text, body_length) as
    ('0x' || left(md5(concat(left(text, least(100, body_length)), body_length)), 8))::uinteger;

-- Sixteen bits tell apart the people who wrote the same words, and are far too few to find a person by.
create or replace macro internal.author_hash(author_md5) as ('0x' || left(author_md5, 4))::usmallint;

-- Any shop, or any file, may use such an id for something else.
create or replace macro internal.is_short_number(id) as length(id) <= 7 and regexp_full_match(id, '\d+');

create or replace macro internal.name_words(name) as
    list_distinct(regexp_extract_all(regexp_replace(lower(name), '[^\pL\pN\s]', '', 'g'), '\S+'));

-- At most half of the shorter name's words are in the other.
create or replace macro internal.names_differ(one, other) as
    coalesce(
        2 * len(list_intersect(internal.name_words(one), internal.name_words(other)))
        <= least(len(internal.name_words(one)), len(internal.name_words(other))) and one <> other,
        false
    );

create or replace macro internal.better(is_newer, staged, stored) as
    case when is_newer then coalesce(staged, stored) else coalesce(stored, staged) end;

create or replace macro internal.merged_maps(is_newer, staged, stored) as
    case
        when staged is null or stored is null or staged = stored then coalesce(staged, stored)
        when is_newer then map_from_entries(list_sort(map_entries(map_concat(stored, staged))))
        else map_from_entries(list_sort(map_entries(map_concat(staged, stored))))
    end;

-- What copies have in common. A title counts only where the text alone is short.
create or replace macro internal.compared_text(title, text) as
    case when strlen(text) >= 80 then text else concat_ws(' ', title, text) end;

-- Postings under the ids of the table `listings`. Two with the same input_id, text_hash and id_scope are one review.
create or replace view internal.listed_postings as
select
    postings.rowid as posting_no,
    postings.* replace (coalesce(split.split_id, postings.listing_id) as listing_id),
    case
        when is_long or (contains(fields, 'id') and not internal.is_short_number(input_id)) then ''
        when contains(fields, 'id') then concat_ws('@', postings.listing_id, postings.source)
        else coalesce(postings.source, '')
    end as id_scope
from internal.postings as postings
left join internal.split_listings as split on postings.listing_id = split.listing_id and postings.source = split.source;
