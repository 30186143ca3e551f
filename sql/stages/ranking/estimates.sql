select * exclude (silent_gap) from scores;
