-- The spellings that matter to the domains in use. Of a key that none has, those are the phrases that hide a word of
-- theirs, as "memory foam" hides "memory".
with domains as (
    select distinct domain from unmatched_texts
),

used_keys as (
    select distinct library_key from internal.library_features semi join domains using (domain)
),

possible as materialized (
    select *, domain in (from domains) or library_key in (from used_keys) as is_used
    from internal.spellings
    where split_part(spelling, ' ', 1) in (select word_forms.spelt from word_forms)
),

hiding as (
    select spelling
    from (select spelling, unnest(string_split(spelling, ' ')) as word from possible where contains(spelling, ' '))
    where word in (select split_part(used.spelling, ' ', -1) from possible as used where used.is_used)
)

select * exclude (is_used)
from possible
where is_used or (source = 'library' and spelling in (from hiding))
