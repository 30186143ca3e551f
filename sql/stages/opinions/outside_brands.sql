-- A word that is no known brand is taken for one if several reviews compare with it, and mostly give it a capital.
-- It has a row for each text that does.
with first_words as (
    select text_no, regexp_extract(name, '^\pL+') as word, is_other
    from internal.product_mentions
    where named_id is null and brand is null and side <> 0 and regexp_matches(name, '^\pL{3,}(?:[^\pL\pN-]|$)')
),

-- "Megaboom" is no brand if it also comes after one.
later_words as (
    select lower(unnest(regexp_extract_all(name, ' (\pL+)', 1))) as word
    from internal.product_mentions
    where brand is not null and contains(name, ' ')
)

select
    lower(word) as word,
    min(word) filter (word <> lower(word)) as brand,
    unnest(list(distinct text_no)) as text_no
from first_words
where lower(word) not in (from later_words)
group by lower(word)
having count(distinct first_words.text_no) >= 3
    and avg((word <> lower(word))::integer) > 0.5
    and avg(is_other::integer) > 0.5;
