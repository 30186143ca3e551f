-- The facts of the staged listings, for each source. A newer export's value stands, and within a file the last row's.
with staged as (
    select
        listing_id,
        if($from_products_file, null, source) as source,
        arg_max(columns('^(?:name|brand|category|price|aliases|group|parent_id)$'), row_no),
        max(exported) as exported
    from staged_rows
    left join staged_values using (row_no)
    group by all
),

versions as (
    select
        *,
        1 as precedence
    from staged
    union all by name
    select
        stored.* exclude (from_products_file) replace (
            if('name' in $erasing::varchar[], null, stored.name) as name,
            if('brand' in $erasing::varchar[], null, stored.brand) as brand,
            if('category' in $erasing::varchar[], null, stored.category) as category,
            if('price' in $erasing::varchar[], null, stored.price) as price,
            if('aliases' in $erasing::varchar[], null, stored.aliases) as aliases,
            if('group' in $erasing::varchar[], null, stored."group") as "group",
            if('parent_id' in $erasing::varchar[], null, stored.parent_id) as parent_id
        ),
        if(stored.exported > newest.exported, 2, 0) as precedence
    from internal.listing_facts as stored
    inner join (select listing_id, max(exported) as exported from staged group by listing_id) as newest
        using (listing_id)
    where stored.from_products_file = $from_products_file
)

select
    listing_id,
    source,
    $from_products_file as from_products_file,
    arg_max(columns('^(?:name|brand|category|price|aliases|group|parent_id)$'), precedence),
    max(exported) as exported
from versions
group by listing_id, source
order by listing_id;
