"""Step 1: files to reviews and products."""

from reviewdb.loading import catalogue
from reviewdb.storage.stages import Stage

# What follows a load or a removal at once.
STAGES = (
    Stage(
        name="catalogue",
        version=1,
        reads=("internal.listing_facts", "internal.postings"),
        writes=("listings", "products", "internal.model_names", "internal.counted_reviews"),
        steps=(),
        run=lambda steps, options: catalogue.assign_products(steps.database),
    ),
)
