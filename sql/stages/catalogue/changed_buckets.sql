-- A review is compared only with those of its product that share a signature with it.
select distinct hash(product_id, unnest(signatures)) as bucket
from changed_texts
inner join internal.text_signatures using (text_no);
