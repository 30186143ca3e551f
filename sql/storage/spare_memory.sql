-- A gigabyte and half of one for each thread, unless DuckDB would take less by itself.
set memory_limit = least(
    1_000_000_000 + 500_000_000 * current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))
) || 'B';
