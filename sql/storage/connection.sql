select current_setting('threads') as threads, current_database() as name;
