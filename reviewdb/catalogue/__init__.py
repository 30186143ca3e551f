"""Turns the input's listings into products, and counts each review once."""

import polars as pl

from reviewdb.storage.database import Database


def assign_products(database: Database) -> None:
    """Fill `listings`, `products` and `internal.counted_reviews` from what has been loaded."""
    listings = database.frame("stages/catalogue/listings").with_columns(
        pl.col("category").fill_null("all"), product_id=pl.col("listing_id")
    )
    database.run(
        "stages/catalogue/store_products",
        new_listings=listings.select("listing_id", "product_id", "name"),
        new_products=listings.select("product_id", pl.coalesce("name", "product_id"), "brand", "category", "price"),
    )
    database.run("stages/catalogue/count_reviews")
