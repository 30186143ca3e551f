-- What DuckDB would take by itself. It stays unset where the user chose the limit.
set variable most_memory = parse_formatted_bytes(current_setting('memory_limit'));

-- A gigabyte, and half of one for each thread.
set memory_limit = least(1_000_000_000 + 500_000_000 * current_setting('threads'), getvariable('most_memory')) || 'B';
