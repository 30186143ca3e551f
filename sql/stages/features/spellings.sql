-- The spellings to look for. The model has learnt the library's phrases, so with it the single words are enough.
with domains as (
    select distinct domain from unmatched_texts
),

included_keys as (
    select library_key from internal.library_features
    semi join domains using (domain)
    where is_included
)

from internal.spellings
where domain in (from domains)
    or (source = 'library' and ($by_words or (library_key in (from included_keys) and not contains(spelling, ' '))))
