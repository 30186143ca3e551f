-- Every table takes at least one block, so with the default of 256 KB an empty warehouse would have 16 MB.
attach $path as new_file (type duckdb, storage_version 'v1.4.0', block_size 65536);
detach new_file;
