"""What the pages say, read from the warehouse."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from reviewdb.reporting.charts import comparison_graph, trend_points
from reviewdb.reporting.downloads import CELL_COLUMNS, data_address, downloads_by
from reviewdb.reporting.rows import Row, grouped, rows_of
from reviewdb.storage.database import Database

QUOTES = 3
SENTENCES = 50
INFORMATIVE_REVIEWS = 2
LEADERS = 10
# Products are read this many at a time, which bounds memory.
BATCH = 500

Values = dict[str, Any]


@dataclass(frozen=True)
class Scope:
    """What a report is about. Each field is spelt as the warehouse spells it."""

    category: str | None
    brand: str | None
    product_id: str | None


class Contents:
    """Holds what many pages share, and reads the rest as each page needs it."""

    def __init__(self, database: Database, scope: Scope) -> None:
        self._database = database
        self.scope = scope
        database.run("report/prepare", category=scope.category)
        database.run("report/sentences", product=scope.product_id, most=SENTENCES)
        database.run("report/quotes", most=QUOTES)
        database.run("report/quoted")
        database.run("report/informative", product=scope.product_id, most=INFORMATIVE_REVIEWS)
        self.coverage = self._rows("coverage")[0]
        self.is_stale = database.setting("refreshed_state") is None
        self.categories = self._rows("categories")
        self.category_named = {category.category: category for category in self.categories}
        self.feature_table = database.frame("report/features", category=scope.category)
        self.features = grouped(rows_of(self.feature_table), "category")
        self.leaders = grouped(self._rows("leaders", places=LEADERS), "category", "feature")
        self.leader_quotes = grouped(self._rows("leader_quotes", ranks=3), "cell_no", "kind")
        self._unranked = grouped(self._rows("unranked"), "category", "feature")
        self._pairs = grouped(self._rows("pairs"), "category", "feature")

    def moves(self) -> pl.DataFrame:
        return self._database.frame("report/moves")

    def cells(self, category: Row) -> pl.DataFrame:
        """A row for each of a category's products on each feature."""
        return self._database.frame("report/category_cells", first=category.first, last=category.last)

    def feature(self, feature: Row) -> Values:
        key = feature.category, feature.feature
        return {"feature": feature, "unranked": self._unranked[key], "graph": comparison_graph(self._pairs[key])}

    def brand(self) -> tuple[Values, pl.DataFrame]:
        """The brand's page, and its table."""
        table = self._database.frame("report/brand", brand=self.scope.brand, category=self.scope.category)
        values = {
            "versus": grouped(rows_of(table), "category"),
            "lineup": grouped(self._rows("brand_products", brand=self.scope.brand), "category"),
            "quotes": grouped(self._rows("brand_quotes", brand=self.scope.brand), "category", "feature", "kind"),
        }
        return values, table.drop("label", "anchor")

    def brand_slug(self) -> str:
        return str(self._database.frame("report/slug", name=self.scope.brand).item())

    def products(self) -> Iterator[Values]:
        """Each product's page."""
        for batch in self._database.frame("report/products", product=self.scope.product_id).iter_slices(BATCH):
            bounds = {"first": batch["product_no"][0], "last": batch["product_no"][-1]}
            table = self._database.frame("report/product_cells", **bounds)
            tables = downloads_by("product_no", table.select("product_no", "feature", *CELL_COLUMNS))
            cells = grouped(rows_of(table), "product_no")
            rivals = grouped(self._rows("product_rivals", **bounds), "product_no")
            sentences = _sentence_lists(self._database.frame("report/product_sentences", **bounds))
            periods = grouped(self._rows("product_trends", **bounds), "cell_no")
            shared = {
                "quotes": grouped(self._rows("product_quotes", **bounds), "cell_no", "kind"),
                "informative": grouped(self._rows("product_informative", **bounds), "cell_no"),
                "trends": {cell_no: trend_points(series) for cell_no, series in periods.items()},
            }
            for product in rows_of(batch):
                if product.category in self.category_named:
                    values = {
                        "product": product,
                        "category": self.category_named[product.category],
                        "cells": cells[product.product_no],
                        "rivals": rivals[product.product_no],
                        "sentences": sentences.get(product.product_no, "{}"),
                        "csv": data_address(tables[product.product_no]),
                    }
                    yield values | shared

    def _rows(self, query: str, **arguments: Any) -> list[Row]:
        return rows_of(self._database.frame(f"report/{query}", **arguments))


def _sentence_lists(sentences: pl.DataFrame) -> dict[int, str]:
    """For each product, a JSON object of its lists of sentences."""
    lists = sentences.group_by("product_no", "list_name").agg(pl.col("sentence").sort_by("place").str.join(","))
    entry = pl.concat_str("list_name", pl.lit(":["), "sentence", pl.lit("]"))
    entries = lists.sort("list_name").group_by("product_no").agg(entry.str.join(","))
    return {product_no: f"{{{joined}}}" for product_no, joined in entries.rows()}
