select
    database_name as name,
    not readonly as is_writable,
    current_setting('threads') as threads
from duckdb_databases()
where database_name = current_database();
