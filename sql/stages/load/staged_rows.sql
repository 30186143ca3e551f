-- Line ends and the spelling of accents belong to the system that saved the file, and not to the review.
with tidied as (
    select * replace (
        nfc_normalize(replace(title, chr(13) || chr(10), chr(10))) as title,
        nfc_normalize(replace(coalesce(text, ''), chr(13) || chr(10), chr(10))) as text
    )
    from "rows"
    where problem is null
),

measured as (
    select
        *,
        length(text) - coalesce(added_characters, 0)::integer as body_length
    from tidied
)

select
    row_no,
    line,
    review_id,
    coalesce(product_id, name) as listing_id,
    title,
    text,
    internal.text_hash(title, text) as text_hash,
    internal.body_hash(text, body_length) as body_hash,
    body_length >= 80 as is_long,
    body_length + coalesce(added_characters, 0) + coalesce(length(title), 0) >= 80 as is_distinctive,
    md5(lower(author)) as author,
    source,
    name,
    brand,
    category,
    aliases,
    "group",
    parent_id
from measured;
