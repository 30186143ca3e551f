-- The keys of all the records together, from the first record of each shape.
with shapes as (
    select
        try(json_structure(json)) as shape,
        min(line) as line
    from lines
    where starts_with(json, '{')
    group by shape
)

select json_structure('[' || coalesce(string_agg(json, ',' order by line), 'null') || ']')::varchar as structure
from lines
inner join shapes using (line)
where shape is not null;
