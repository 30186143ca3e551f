-- The spellings to look for. The model has learnt the library's, so with it only two kinds of those are needed:
-- the words whose polarity depends on the domain, and those that a domain uses for the product.
with own as (
    from internal.spellings semi join unmatched_texts using (domain)
)

from own
union all
from internal.spellings
where source = 'library'
    and ($by_words or polarity <> 0 or spelling in (select own.spelling from own where own.kind = 'product'))
