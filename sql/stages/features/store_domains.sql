insert into internal.domains by name from new_domains;
insert into features by name from new_features;
insert into feature_words by name from new_phrases;

insert into internal.feature_spellings by name
with ends as (
    select
        *,
        internal.mask_number(words[1]) as first_end,
        internal.mask_number(words[-1]) as last_end
    from new_spellings
),

uses as (
    select internal.mask_number(word) as word, count(*) as uses
    from (select unnest(words) as word from (select words from internal.sentences limit 5000))
    group by all
),

-- Either end finds the same phrases, and the rarer one has less to check.
anchored as (
    select
        ends.*,
        (coalesce(first_uses.uses, 0), -length(first_end)) <= (coalesce(last_uses.uses, 0), -length(last_end)) as runs_forward
    from ends
    left join uses as first_uses on first_uses.word = first_end
    left join uses as last_uses on last_uses.word = last_end
)

select
    domain,
    spelling_no,
    feature,
    kind,
    words,
    if(runs_forward, first_end, last_end) as anchor,
    if(runs_forward, 1, -1) * (len(words) - 1) as reach,
    if(runs_forward, last_end, first_end) as other_end,
    len(words) <= 2 and words[1] = first_end and words[-1] = last_end and len(only_near || not_near) = 0 as ends_suffice,
    only_near,
    not_near,
    always_near
from anchored;
