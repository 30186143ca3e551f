select
    count(*) as staged,
    count(distinct listing_id) as products,
    (select count(*) from rejects where file = $file) as rejected,
    (select count(*) from emptied_fields where file = $file) as emptied
from staged_rows;
