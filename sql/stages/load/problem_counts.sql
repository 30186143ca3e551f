select
    regexp_replace(reason, '^\d+ fields? where.*', 'the wrong number of fields') as reason,
    count(*) as problems
from rejects
where file = $file
group by all
union all
select null, count(*) from emptied_fields where file = $file;
