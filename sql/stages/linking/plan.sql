-- Forgets the links that no longer hold, and lists the texts to be linked.
create or replace temp table known_names as
with read_from_titles as (
    select products.category, products.name as display_name, model_names.*
    from internal.model_names
    join products using (product_id)
),

given as (
    select distinct product_id, trim(unnest(aliases)) as alias
    from internal.listing_facts
    join listings using (listing_id)
)

from read_from_titles
union all by name
select category, name as display_name, product_id, brand, alias
from given
join products using (product_id)
where alias <> '';

create or replace temp table digests as
select category, md5($version || bit_xor(md5_number(known_names::varchar))) as digest
from known_names
group by category;

create or replace temp table wanted_texts as
select distinct category, product_id, text_no, digest
from internal.counted_reviews
join products using (product_id)
join digests using (category);

create or replace temp table stale_texts as
from internal.linked_texts
anti join wanted_texts using (product_id, text_no, digest);

delete from internal.linked_texts
using stale_texts
where linked_texts.product_id = stale_texts.product_id and linked_texts.text_no = stale_texts.text_no;

delete from internal.product_mentions
where rowid in (
    select product_mentions.rowid
    from internal.product_mentions
    anti join internal.linked_texts using (product_id, text_no)
);

create or replace temp table unlinked_texts as
from wanted_texts
anti join internal.linked_texts using (product_id, text_no)
order by text_no;
