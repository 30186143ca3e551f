-- The reviews that are new, or that this file adds to. The newer version's values stand, and the other fills its gaps.
with pairs as (
    select
        staged,
        stored,
        staged.row_no,
        posting_no,
        is_reread,
        is_reread or (len($mended::varchar[]) > 0 and staged.body_hash = stored.body_hash) as is_mended
    from incoming as staged
    inner join matches using (row_no)
    inner join internal.postings as stored on posting_no = stored.rowid
),

-- A file that changes most of the reviews that it repeats is a list of corrections, however old their dates.
file_kind as (
    select
        2 * count_if(staged.body_hash <> stored.body_hash or staged.rating <> stored.rating is true) > count(*)
            as is_corrections
    from pairs
),

ordered as (
    select
        *,
        is_mended or case
            when staged.version <> stored.version then staged.version > stored.version
            else is_corrections or coalesce(staged.exported >= stored.exported, true)
        end as is_newer,
        list_filter($mended::varchar[], lambda field: is_mended) as mended,
        len(regexp_extract_all(staged.fields, 'pros|cons')) - len(regexp_extract_all(stored.fields, 'pros|cons'))
            as more_parts,
        -- A hash made of more fields is the one that a single load of everything would have given.
        case
            when is_reread and len(mended) > 0 then true
            when contains(staged.fields, 'id') or contains(stored.fields, 'id') then contains(staged.fields, 'id')
            else list_has_all(string_split(staged.fields, ' '), string_split(stored.fields, ' '))
                -- A relative date moves, and the hash with it.
                and (length(staged.fields) > length(stored.fields)
                    or contains(staged.fields, 'date') or staged.date is null)
        end as takes_id
    from pairs, file_kind
),

merged as (
    select
        row_no,
        posting_no,
        stored,
        is_newer,
        staged.listing_id,
        if(takes_id, staged.input_id, stored.input_id) as input_id,
        staged.text_hash <> stored.text_hash as has_other_text,
        -- A file with no column for the pros and cons has the same text, only cut short.
        case
            when staged.body_hash = stored.body_hash and len(mended) = 0 and more_parts <> 0 then more_parts > 0
            else is_newer
        end as takes_text,
        'title' in mended as erases_title,
        if(is_newer, staged.body_hash, stored.body_hash) as body_hash,
        if(is_newer, staged.is_long, stored.is_long) as is_long,
        internal.better(is_newer, staged.rating, if('rating' in mended, null, stored.rating)) as rating,
        internal.better(
            -- Of two relative dates, the earlier scrape's is the closer.
            case
                when is_mended then true
                when contains(staged.fields, 'date') <> contains(stored.fields, 'date')
                    then contains(staged.fields, 'date')
                else is_newer = contains(staged.fields, 'date')
            end,
            staged.date,
            if('date' in mended, null, stored.date)
        ) as date,
        internal.better(is_newer, staged.source, stored.source) as source,
        internal.better(is_newer, staged.author_hash, stored.author_hash) as author_hash,
        internal.merged_maps(is_newer, staged.own_ratings, stored.own_ratings) as own_ratings,
        internal.merged_maps(is_newer, staged.kept, stored.kept) as kept,
        if('date' in mended, staged.version, greatest(staged.version, stored.version)) as version,
        if('date' in mended, staged.exported, greatest(staged.exported, stored.exported)) as exported,
        array_to_string(list_sort(list_distinct(list_concat(
            string_split(staged.fields, ' '),
            list_filter(string_split(stored.fields, ' '), lambda field: field not in mended)
        ))), ' ') as fields
    from ordered
),

compared as (
    select
        *,
        (listing_id, rating, date, source, own_ratings, kept)
        is distinct from (stored.listing_id, stored.rating, stored.date, stored.source, stored.own_ratings, stored.kept)
            as has_other_values
    from merged
)

select
    * exclude (stored),
    stored.text_no as stored_text_no,
    stored.text_hash as stored_text_hash
from compared
where
    has_other_text or has_other_values
    or (input_id, version, length(fields)) is distinct from (stored.input_id, stored.version, length(stored.fields));
