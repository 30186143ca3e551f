-- The line of the first record of each shape. A broken line has no shape.
select
    try(json_structure(json))::varchar as shape,
    min(line) as line
from lines
group by shape
order by line;
