-- Dates, ratings, prices and kept columns, as they were written.
select
    row_no,
    line,
    field,
    value
from cells;
