-- Where either side has no id, two rows are one review if they agree in every field that both their files had.
with unmatched as (
    select true as is_stored, posting_no as number, * from known_postings anti join matches using (posting_no)
    union all by name
    select false as is_stored, row_no as number, * from incoming anti join matches using (row_no)
),

shapes as (
    select distinct is_stored, fields from unmatched
),

shape_pairs as (
    select
        stored.fields as stored_fields,
        staged.fields as staged_fields,
        list_filter(
            list_intersect(string_split(stored.fields, ' '), string_split(staged.fields, ' ')),
            lambda field: field not in $mended::varchar[]
        ) as shared,
        list_bool_and(list_transform(
            ['title', 'pros', 'cons'],
            lambda part:
                contains(stored.fields, part) = contains(staged.fields, part) and part not in $mended::varchar[]
        )) as have_same_parts
    from shapes as stored, shapes as staged
    where stored.is_stored and not staged.is_stored and 'id' not in shared
),

keyed as (
    select
        is_stored,
        number,
        len(shared) as shared_fields,
        hash(concat_ws(
            chr(31),
            stored_fields,
            staged_fields,
            listing_id,
            if(have_same_parts, text_hash, body_hash),
            concat(if('author' in shared, author_hash, null)),
            concat(if('date' in shared, date, null)),
            concat(if('source' in shared, source, null)),
            -- Stars tell apart only the short remarks of unknown people; otherwise new stars are an edit.
            concat(if(
                'rating' in shared and not is_long and ('author' not in shared or author_hash is null), rating, null
            ))
        )) as content
    from unmatched
    inner join shape_pairs on fields = if(is_stored, stored_fields, staged_fields)
),

ranked as (
    select
        *,
        row_number() over (partition by is_stored, content order by number) as turn
    from keyed
),

best_for_row as (
    select
        staged.number as row_no,
        stored.number as posting_no,
        staged.shared_fields
    from ranked as staged
    inner join ranked as stored using (content, turn)
    where stored.is_stored and not staged.is_stored
    qualify row_number() over (partition by staged.number order by staged.shared_fields desc, stored.number) = 1
)

select
    row_no,
    posting_no,
    false as is_reread
from best_for_row
qualify row_number() over (partition by posting_no order by shared_fields desc, row_no) = 1;
