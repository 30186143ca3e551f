-- The numbers that these texts were stored under. One that a later row replaced has none.
select text_hash as review_key, text_no
from internal.texts
semi join hashes on hashes.review_key = texts.text_hash;
