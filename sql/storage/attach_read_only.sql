attach $path as warehouse (type duckdb, read_only);
use warehouse;
