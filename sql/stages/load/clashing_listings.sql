-- A short number that names another product than before, where no source tells the shops apart and no review is shared.
select distinct
    listing_id,
    facts.name as name_before,
    staged.name as name_now
from (select distinct listing_id, source, name from staged_rows) as staged
inner join internal.listing_facts as facts using (listing_id)
where
    internal.is_short_number(listing_id)
    and staged.source is not distinct from facts.source
    and internal.names_differ(staged.name, facts.name)
    and listing_id not in (select own.listing_id from internal.listing_facts as own where own.from_products_file)
    and listing_id not in (select listing_id from staged_rows semi join known_postings using (listing_id, body_hash))
order by all
limit 1;
