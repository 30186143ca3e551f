insert into internal.migrations values ($format_version, now()::timestamp);
