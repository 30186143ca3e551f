select distinct lower(unnest([listing_id, name])) as known
from internal.listing_facts;
