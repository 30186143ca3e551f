"""Made-up reviews of made-up cameras, for `reviewdb demo`."""

from pathlib import Path

REVIEWS = Path(__file__).with_name("reviews.csv")
PRODUCTS = Path(__file__).with_name("products.csv")
DOMAIN = "cameras"
# The report opens on this product, as its owner would see it.
MINE = "Quenby Q6"
