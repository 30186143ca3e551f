-- A listing's last value in the file wins. Only an empty cell in one of $erasing erases what was known.
create or replace temp table merged_facts as
with latest as (
    select
        listing_id,
        arg_max(name, row_no) as name,
        arg_max(brand, row_no) as brand,
        arg_max(category, row_no) as category,
        arg_max(price, row_no) as price,
        arg_max(aliases, row_no) as aliases,
        arg_max("group", row_no) as "group",
        arg_max(parent_id, row_no) as parent_id
    from staged_rows
    left join staged_values using (row_no)
    group by listing_id
),

stored as (
    select * from internal.listing_facts where from_products_file = $from_products_file
)

select
    listing_id,
    $from_products_file as from_products_file,
    coalesce(latest.name, if(list_contains($erasing::varchar[], 'name'), null, stored.name)) as name,
    coalesce(latest.brand, if(list_contains($erasing::varchar[], 'brand'), null, stored.brand)) as brand,
    coalesce(latest.category, if(list_contains($erasing::varchar[], 'category'), null, stored.category)) as category,
    coalesce(latest.price, if(list_contains($erasing::varchar[], 'price'), null, stored.price)) as price,
    coalesce(latest.aliases, if(list_contains($erasing::varchar[], 'aliases'), null, stored.aliases)) as aliases,
    coalesce(latest."group", if(list_contains($erasing::varchar[], 'group'), null, stored."group")) as "group",
    coalesce(latest.parent_id, if(list_contains($erasing::varchar[], 'parent_id'), null, stored.parent_id)) as parent_id
from latest
left join stored using (listing_id);

delete from internal.listing_facts
where from_products_file = $from_products_file and listing_id in (select merged_facts.listing_id from merged_facts);

insert into internal.listing_facts by name
select * from merged_facts order by listing_id;
