"""The steps of loading and removing. `load` and `remove` run them, and a refresh does not."""

from reviewdb.storage.stages import Stage

_STAGING = "known_products staged_rows staged_cells distinct_cells staged_values listings_sharing_reviews"
_LISTINGS = "named_listings returning_listings removed_product_rows merged_facts"
_MATCHING = "known_postings clashing_listings id_evidence incoming matches content_matches returning_rows"
_STORING = "rejects emptied_fields changes refiled_postings changed_postings texts postings change_counts"
_REMOVING = "unknown_ids chosen_listings chosen_postings removed_postings removed_listings retired_texts problem_counts"

STAGE = Stage(
    name="load",
    version=1,
    reads=("listings", "internal.counted_reviews", "internal.split_listings"),
    writes=(
        *("internal.texts", "internal.retired_texts", "internal.postings", "internal.listing_facts"),
        *("internal.removed_postings", "internal.removed_listings", "rejects", "emptied_fields"),
    ),
    steps=tuple(f"{_STAGING} {_LISTINGS} {_MATCHING} {_STORING} {_REMOVING}".split()),
    frames=("rows", "cells", "readings", "chosen_reviews", "chosen_products"),
)
