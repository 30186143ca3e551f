select
    field,
    value,
    min(line) as line,
    count(*) as uses
from staged_cells
where not starts_with(field, 'kept ')
group by all;
