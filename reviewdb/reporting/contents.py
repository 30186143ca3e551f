"""What the pages say, read from the warehouse."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.pipeline.freshness import has_changed_since_refresh
from reviewdb.reporting.charts import comparison_graph
from reviewdb.reporting.downloads import CELL_COLUMNS, data_address, downloads_by
from reviewdb.reporting.rows import Row, grouped, rows_of
from reviewdb.reporting.stage import FINDINGS, QUOTES, SUBJECTS
from reviewdb.reporting.topics import Topics
from reviewdb.storage.stages import Steps

# A rank that rests on fewer reviews than this is drawn faint, even in a corpus so small that it may lead.
THIN = 5
LEADERS = 10
# Products and themes are read this many at a time, which bounds memory.
BATCH = 500
_LENGTHS = {"quotes": 3, "problems": 8, "praises": 4, "theme_products": 6}

Values = dict[str, Any]


@dataclass(frozen=True)
class Scope:
    """What a report is about. Each field is spelt as the warehouse spells it."""

    category: str | None
    brand: str | None
    brand_slug: str | None
    product_id: str | None


def scope_of(steps: Steps, product: str | None = None, brand: str | None = None, category: str | None = None) -> Scope:
    found = rows_of(steps.frame("names", product=product, brand=brand, category=category))[0]
    if product is not None and found.category not in (None, found.product_category):
        raise ReviewdbError(f"{product!r} is in {found.product_category!r}, not {category!r}: drop --category.")
    return Scope(found.product_category or found.category, found.brand, found.brand_slug, found.product_id)


class Contents:
    """Holds what many pages share, and reads the rest as each page needs it."""

    def __init__(self, steps: Steps, scope: Scope) -> None:
        self.steps, self.scope = steps, scope
        self._arguments = {"category": scope.category, "brand": scope.brand, "thin": THIN, **_LENGTHS}
        steps.run(*SUBJECTS, **self._arguments)
        self._products = self._table("report_products").drop_nulls("slug").sort("product_no")
        if scope.product_id:
            self._products = self._products.filter(product_id=scope.product_id)
        only = self._products["product_no"].to_list() if scope.product_id else None
        # The definitions hold the masking, so an upgrade that changes it gives the files of sentences new names.
        version = f"{steps.stage.version} {steps.database.setting('definitions')}"
        steps.run(*FINDINGS, only=only, version=version, **self._arguments)

        self.coverage = self._rows("coverage")[0]
        self.is_stale = has_changed_since_refresh(steps.database)
        self.product_numbers = self._products["product_no"]
        self.mine = rows_of(self._products.filter("is_mine").sort("reviews", descending=True, maintain_order=True))
        self.categories = rows_of(self._table("report_categories"))
        self.category_named = {category.category: category for category in self.categories}
        self.alerts = rows_of(self._table("report_alerts"))

    def fetch_texts(self, listed: Iterable[int] = ()) -> None:
        """Call before any page is made. Fetches the quotes, and every sentence of the products with these numbers."""
        numbers = pl.DataFrame({"product_no": list(listed)}, {"product_no": pl.Int32})
        self.steps.run(*QUOTES, listed=numbers, **self._arguments)

    @cached_property
    def features(self) -> defaultdict[str, list[Row]]:
        return grouped(self._rows("feature_table"), "category")

    @cached_property
    def leaders(self) -> defaultdict[tuple[str, str], list[Row]]:
        return grouped(self._rows("leaders", places=LEADERS), "category", "feature")

    def headliners(self, feature: Row) -> list[Row]:
        """A feature's first few products. Of joint leaders, those with a name come first."""
        cells = self.leaders[feature.category, feature.feature]
        return sorted(cells, key=lambda cell: (not cell.is_leader, cell.is_leader and cell.is_nameless))

    @cached_property
    def leader_topics(self) -> Topics:
        shown = [cell for cells in self.leaders.values() for cell in cells if cell.is_leader or cell.place <= 3]
        return Topics(self.steps, shown)

    @cached_property
    def themes(self) -> defaultdict[str, list[Row]]:
        """Each category's themes, the most mentioned first."""
        return grouped(rows_of(self._table("report_themes")), "category")

    def moves(self) -> pl.DataFrame:
        return self.steps.frame("moves")

    def cells(self, category: Row) -> pl.DataFrame:
        """A row for each of a category's products on each feature."""
        return self.steps.frame("category_cells", first=category.first, last=category.last)

    def feature(self, feature: Row) -> Values:
        return {"feature": feature, "graph": comparison_graph(self._pairs[feature.category, feature.feature])}

    def brand(self) -> tuple[Values, pl.DataFrame]:
        """The brand's page, and its table."""
        table = self.steps.frame("brand_features", **self._arguments)
        versus = rows_of(table)
        values = {
            "versus": grouped(versus, "category"),
            "topics": Topics(self.steps, versus),
            "lineup": grouped(self._rows("brand_products"), "category"),
            "quotes": grouped(self._rows("brand_quotes"), "category", "feature", "kind"),
        }
        return values, table.drop("topic_no", "label", "anchor", "is_thin")

    def owner_pages(self) -> Iterator[Values]:
        """The owner's page for all the user's products together and then, if they are several, for each."""
        chosen = self._products.filter("is_mine").select("product_no")
        findings = {
            name: self._rows(step, chosen=chosen)
            for name, step in (("cells", "chosen_cells"), ("themes", "chosen_themes"))
        }
        topics = Topics(self.steps, [*findings["cells"], *findings["themes"]])
        findings |= {name: self._rows(f"owner_{name}") for name in ("gaps", "segments", "changes")}
        findings["alerts"] = [alert for alert in self.alerts if alert.is_mine]
        yield {"products": self.mine, "topics": topics, **findings}
        by_product = {name: grouped(rows, "product_no") for name, rows in findings.items()}
        for product in self.mine if len(self.mine) > 1 else []:
            own = {name: rows[product.product_no] for name, rows in by_product.items()}
            yield {"products": [product], "topics": topics, **own}

    def product_pages(self, numbers: pl.Series) -> Iterator[Values]:
        alerts = grouped(self.alerts, "product_no")
        for batch in self._products.filter(pl.col("product_no").is_in(numbers.implode())).iter_slices(BATCH):
            chosen = batch.select("product_no")
            table = self.steps.frame("chosen_cells", chosen=chosen)
            tables = downloads_by("product_no", table.select("product_no", "feature", *CELL_COLUMNS))
            cells, themes = rows_of(table), self._rows("chosen_themes", chosen=chosen)
            topics = Topics(self.steps, [*cells, *themes])
            own_cells, own_themes = grouped(cells, "product_no"), grouped(themes, "product_no")
            for product in rows_of(batch):
                if product.category in self.category_named:
                    yield {
                        "product": product,
                        "category": self.category_named[product.category],
                        "cells": own_cells[product.product_no],
                        "themes": own_themes[product.product_no],
                        "alerts": alerts[product.product_no],
                        "topics": topics,
                        "csv": data_address(tables[product.product_no]),
                    }

    def theme_pages(self, theme_ids: Collection[int]) -> Iterator[Values]:
        alerts = grouped(self.alerts, "theme_id")
        everything = [theme for listed in self.themes.values() for theme in listed if theme.theme_id in theme_ids]
        for start in range(0, len(everything), BATCH):
            themes = everything[start : start + BATCH]
            rows = self._rows("theme_products", chosen=pl.DataFrame({"theme_id": [each.theme_id for each in themes]}))
            topics, products = Topics(self.steps, [*themes, *rows]), grouped(rows, "theme_id")
            for theme in themes:
                yield {
                    "theme": theme,
                    "category": self.category_named[theme.category],
                    "products": products[theme.theme_id],
                    "alerts": alerts[theme.theme_id],
                    "topics": topics,
                }

    @cached_property
    def _pairs(self) -> defaultdict[tuple[str, str], list[Row]]:
        return grouped(self._rows("pairs"), "category", "feature")

    def _rows(self, step: str, **arguments: Any) -> list[Row]:
        return rows_of(self.steps.frame(step, **self._arguments, **arguments))

    def _table(self, step: str) -> pl.DataFrame:
        return self.steps.database.select(f"from {step}")
