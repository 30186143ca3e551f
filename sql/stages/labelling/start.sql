-- Compress what was loaded now, while other threads are labelling.
checkpoint;

-- Within one transaction, DuckDB compresses and writes each group of rows as it fills.
set write_buffer_row_group_count = 1;
begin;
