insert into internal.domains (domain, digest) values ($domain, $digest);

insert into category_domains (category, domain)
select unnest($categories), $domain;

insert into features by name
select $domain as domain, * from new_features;

insert into feature_words by name
select $domain as domain, * from new_phrases;

insert into internal.feature_spellings by name
select
    $domain as domain,
    feature,
    kind,
    words,
    internal.mask_number(words[1]) as first_key,
    coalesce(internal.mask_number(words[2]), '') as second_key,
    only_near,
    not_near
from new_spellings;
