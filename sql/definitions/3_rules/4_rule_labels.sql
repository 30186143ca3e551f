create or replace macro rule_labels(text) as table
with given_text as (
    select 1 as row_no, words_of(text) as words
)

select
    internal.polarity_by_votes(vote) as polarity,
    internal.any_comparison(compares) as is_comparative,
    coalesce(list(phrase order by place, phrase) filter (vote > 0), []) as praise,
    coalesce(list(phrase order by place, phrase) filter (vote < 0), []) as complaints,
    coalesce(list(phrase order by place, phrase) filter (compares), []) as comparatives
from internal.rule_matches('given_text');

comment on macro table rule_labels is
    'rule_labels(text): one row with the rules labeller''s polarity and is_comparative for a sentence, and the words that decided them, as the lists praise, complaints and comparatives. A negated word has "not" before it.';
