create or replace macro internal.log_choose(n, k) as lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);

-- Fisher's one-sided exact test: the log of the chance that `size` of `all_size` reviews hold `hits` or more of
-- `all_hits`. The tail is bounded by a geometric series, which is tight where the chance is small.
create or replace macro internal.log_tail(hits, size, all_hits, all_size) as
    case
        when hits::double * all_size <= size::double * all_hits then 0
        else least(
            0,
            internal.log_choose(all_hits, hits) + internal.log_choose(all_size - all_hits, size - hits)
            - internal.log_choose(all_size, size)
            - ln(1 - (all_hits - hits)::double * (size - hits) / (hits + 1) / (all_size - all_hits - size + hits + 1))
        )
    end;

-- Whether the share differs either way, at 5% for all the tests together (Bonferroni).
create or replace macro internal.share_differs(hits, size, all_hits, all_size, tests) as
    least(
        internal.log_tail(hits, size, all_hits, all_size),
        internal.log_tail(size - hits, size, all_size - all_hits, all_size)
    ) < ln(0.025 / tests);
