-- A draft that is not finished is thrown away, so it needs no write-ahead log.
attach $path as warehouse (type duckdb, storage_version 'v1.4.0', recovery_mode 'no_wal_writes');
use warehouse;
