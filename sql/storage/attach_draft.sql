-- A draft that is not finished is thrown away, so it needs no write-ahead log.
attach $path as warehouse (type duckdb, storage_version 'v1.4.0', recovery_mode 'no_wal_writes');
use warehouse;

-- Nor does it need checkpoints on the way, each of which would compress the unfinished groups of rows again.
set checkpoint_threshold = '1TB';
