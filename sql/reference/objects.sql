-- Every public table, view and macro, with its comment.
with relations as (
    select table_name as name, 'table' as kind, comment, database_name, schema_name from duckdb_tables()
    union all
    select view_name, 'view', comment, database_name, schema_name from duckdb_views() where not internal
),

columns as (
    select table_name as name, list({name: column_name, type: lower(data_type), comment: comment} order by column_index) as columns
    from duckdb_columns()
    where database_name = current_database() and schema_name = 'main'
    group by table_name
)

select name, kind, comment, columns
from relations
join columns using (name)
where database_name = current_database() and schema_name = 'main'
union all by name
select function_name as name, replace(function_type, '_', ' ') as kind, comment, parameters
from duckdb_functions()
where database_name = current_database() and schema_name = 'main' and not internal
order by name;
