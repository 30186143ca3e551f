select
    not readonly as is_writable,
    current_setting('threads') as threads
from duckdb_databases()
where database_name = current_database();
