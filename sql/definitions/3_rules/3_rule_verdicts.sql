-- A text's labels, as aggregates over its rows of internal.rule_matches.
create or replace macro internal.polarity_by_votes(vote) as coalesce(sign(sum(vote)), 0)::tinyint;

create or replace macro internal.any_comparison(compares) as coalesce(bool_or(compares), false);
