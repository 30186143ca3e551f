-- The words that the user listed for a feature or used to describe it.
select distinct
    domain,
    feature,
    spelling as phrase,
    source = 'user' as is_listed
from internal.domain_spellings
semi join unmatched_texts using (domain)
where source <> 'built_in' and kind = 'word' and len(only_near) = 0
order by all
