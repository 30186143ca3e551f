-- The spellings to look for. The model has learnt the library's words, so with it only those such as "loud" are needed,
-- whose polarity depends on the feature. A noun for the product gets the keys that the library lists it under.
with library as materialized (
    from internal.spellings where source = 'library'
)

from library where $by_words or polarity <> 0
union all by name
select own.* replace (library.library_key as library_key)
from internal.spellings as own
left join library on own.kind = 'product' and own.spelling = library.spelling
where own.domain in (select domain from unmatched_texts)
