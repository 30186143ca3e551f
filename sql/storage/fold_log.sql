attach $path as warehouse (type duckdb);
checkpoint warehouse;
