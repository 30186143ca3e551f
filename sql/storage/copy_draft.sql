attach $path as fresh (type duckdb, storage_version 'v1.4.0', recovery_mode 'no_wal_writes');
drop schema if exists warehouse.debug cascade;
copy from database warehouse to fresh;
checkpoint fresh;
use memory;
detach fresh;
detach warehouse;
