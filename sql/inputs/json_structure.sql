-- The keys of all the records together, from one record of each shape.
with shapes as (
    select
        try(json_structure(json)) as shape,
        arg_min(json, line) as example,
        min(line) as line
    from lines
    where starts_with(json, '{')
    group by shape
)

select json_structure('[' || coalesce(string_agg(example, ',' order by line), 'null') || ']')::varchar
from shapes
where shape is not null;
