create or replace macro internal.log_odds(share) as ln(share / (1 - share));
create or replace macro internal.share_of(log_odds) as 1 / (1 + exp(-log_odds));
