insert into internal.domains (domain, digest) values ($domain, $digest);

insert into category_domains (category, domain)
select unnest($categories), $domain;

insert into features by name
select $domain as domain, * from new_features;

insert into feature_words by name
select $domain as domain, * from new_phrases;

insert into internal.feature_spellings by name
with ends as (
    select
        *,
        internal.mask_number(words[1]) as first_end,
        internal.mask_number(words[-1]) as last_end,
        length(first_end) >= length(last_end) as runs_forward
    from new_spellings
)

select
    $domain as domain,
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
from ends;
