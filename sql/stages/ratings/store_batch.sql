insert into internal.review_estimates by name from new_estimates;
insert into rating_sums by name from new_sums;
