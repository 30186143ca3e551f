select count(*) = 1 as is_warehouse
from duckdb_tables()
where database_name = current_database() and schema_name = 'internal' and table_name = 'migrations';
