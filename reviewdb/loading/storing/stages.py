"""The stages that `load` and `remove` run. A refresh runs neither."""

from reviewdb.storage.stages import Stage

LOAD = Stage(
    name="load",
    version=1,
    reads=(),
    writes=(
        *("internal.texts", "internal.retired_texts", "internal.postings", "internal.listing_facts"),
        *("internal.removed_postings", "internal.removed_listings", "rejects", "emptied_fields"),
    ),
    steps=(
        *("known_products", "staged_rows", "staged_cells", "distinct_cells", "staged_values"),
        *("listings_sharing_reviews", "named_listings", "returning_listings", "removed_product_rows"),
        *("known_postings", "clashing_listings", "id_evidence", "incoming", "matches", "content_matches"),
        *("returning_rows", "rejects", "emptied_fields", "changes", "refiled_postings", "changed_postings"),
        *("texts", "postings", "merged_facts", "change_counts", "problem_counts", "retired_texts"),
    ),
    frames=("rows", "cells", "readings"),
)

REMOVE = Stage(
    name="remove",
    version=1,
    reads=(
        *("listings", "internal.counted_reviews", "internal.split_listings"),
        *("internal.sentences", "internal.corrected_sentences"),
    ),
    writes=(
        *("internal.postings", "internal.listing_facts", "internal.vocabulary", "corrections"),
        *("internal.removed_postings", "internal.removed_listings"),
    ),
    steps=(
        *("unknown_ids", "chosen_listings", "chosen_postings", "removed_postings", "removed_listings"),
        *("unused_words", "unused_corrections"),
    ),
    frames=("chosen_reviews", "chosen_products"),
)
