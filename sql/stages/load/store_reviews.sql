-- The postings that are new or differ from the stored ones. A field that the file has no column for keeps its value.
create or replace temp table changed_postings as
with repeated as (
    select
        listing_id,
        input_id,
        max(row_no) as row_no,
        arg_max(rating, row_no) as last_rating
    from identified_reviews
    group by listing_id, input_id
),

merged as (
    select
        latest.row_no,
        latest.listing_id,
        latest.input_id,
        latest.text_hash,
        if(list_contains($fields, 'rating'), repeated.last_rating, stored.rating) as rating,
        if(list_contains($fields, 'date'), latest.date, stored.date) as date,
        if(list_contains($fields, 'source'), latest.source, stored.source) as source,
        if(list_contains($fields, 'own_ratings'), latest.own_ratings, stored.own_ratings) as own_ratings,
        if(list_contains($fields, 'kept'), latest.kept, stored.kept) as kept,
        stored.input_id is not null as is_edit,
        (stored.text_hash, stored.rating, stored.date, stored.source, stored.own_ratings, stored.kept) as stored_values
    from identified_reviews as latest
    inner join repeated using (row_no)
    left join internal.postings as stored on latest.listing_id = stored.listing_id and latest.input_id = stored.input_id
)

select
    * exclude (stored_values),
    not is_edit and exists (
        from internal.postings
        where postings.input_id = merged.input_id and postings.text_hash = merged.text_hash
    ) as is_copy
from merged
where not is_edit or (text_hash, rating, date, source, own_ratings, kept) is distinct from stored_values;

-- Labels are keyed by text_no, so the number of a removed text is never given out again.
insert into internal.texts
with highest as (
    select coalesce(greatest(
        (select max(text_no) from internal.texts), (select max(text_no) from internal.retired_texts)
    ), 0) as text_no
),

new_texts as (
    select
        min(row_no) as row_no,
        row_number() over (order by min(row_no)) as position
    from changed_postings
    anti join internal.texts using (text_hash)
    group by text_hash
)

select
    highest.text_no + new_texts.position,
    staged_rows.text_hash,
    staged_rows.title,
    staged_rows.text
from staged_rows
inner join new_texts using (row_no)
cross join highest;

create or replace temp table this_load as
select coalesce(max(load_no), 0) + 1 as load_no from internal.postings;

delete from internal.postings
using changed_postings
where postings.listing_id = changed_postings.listing_id and postings.input_id = changed_postings.input_id;

insert into internal.postings by name
select
    changed_postings.* exclude (row_no, is_edit, is_copy),
    texts.text_no,
    this_load.load_no
from changed_postings
inner join internal.texts using (text_hash)
cross join this_load;

with changed_reviews as (
    select bool_or(is_edit) as is_edit
    from changed_postings
    where not is_copy
    group by input_id, text_hash
),

versions as (
    select count(distinct text_hash) as texts
    from identified_reviews
    group by listing_id, input_id
    having count(*) > 1
)

select
    count(*) as loaded,
    count(*) filter (is_edit) as edited,
    (select coalesce(sum(texts - 1), 0)::bigint from versions) as overwritten
from changed_reviews;
