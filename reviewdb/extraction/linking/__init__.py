"""Finds the products and brands that sentences name."""

from reviewdb.extraction.linking.mentions import link_texts
from reviewdb.extraction.linking.naming import name_products
from reviewdb.storage.stages import Stage

# It follows every load too, with the labels that there are by then.
PRODUCTS = Stage(
    name="products",
    version=2,
    reads=(
        "internal.listed_products",
        "internal.counted_reviews",
        "internal.name_spans",
        "internal.sentences",
        "internal.vocabulary",
    ),
    writes=("internal.inferred_names", "products"),
    steps=("own_names", "products"),
    run=name_products,
)
_LINKS = ("internal.product_mentions", "internal.linked_texts")
STAGES = (
    Stage(
        name="linking",
        version=3,
        title="Finding rivals",
        reads=(
            *("products", "listings", "internal.listing_facts", "internal.model_names", "internal.inferred_names"),
            *("internal.counted_reviews", "internal.vocabulary", "internal.sentences", "internal.name_spans"),
        ),
        writes=_LINKS,
        caches=_LINKS,
        steps=(
            *("known_names", "wanted_texts", "unlinked_texts", "names_to_link", "words", "trigger_words"),
            *("windows", "window_words", "product_mentions", "linked_texts"),
        ),
        frames=("triggers", "found"),
        run=link_texts,
    ),
)
