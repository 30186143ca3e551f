"""Finds the products that sentences name, and which of them wins."""

from reviewdb.storage.database import Database


def link_products(database: Database) -> None:
    """Bring `internal.product_mentions` up to date with the sentences and the catalogue."""
    database.run("stages/linking/mentions")


def find_comparisons(database: Database) -> None:
    """Rebuild `comparisons` from the product and feature mentions."""
    database.run("stages/linking/comparisons")
