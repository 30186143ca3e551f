from voters where not is_stored;
