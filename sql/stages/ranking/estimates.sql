from scores;
