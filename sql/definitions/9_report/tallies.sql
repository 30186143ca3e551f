-- A sign test at 10%, by the normal approximation: 3 to 0 passes, and 2 to 0 or 3 to 1 does not.
create or replace macro internal.is_firm_tally(wins, losses) as abs(wins - losses) > 1.645 * sqrt(wins + losses);
