"""Loads reviews and products, and accounts for every row."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.inputs import staging
from reviewdb.inputs.column_names import Kind, Vocabulary
from reviewdb.inputs.columns import recognise
from reviewdb.inputs.options import Choices, Options
from reviewdb.inputs.single_product import SingleProducts
from reviewdb.inputs.sources import Source, expand, tables
from reviewdb.inputs.table import LINE, PROBLEM, Table, input_columns
from reviewdb.storage.database import Database


@dataclass(frozen=True)
class LoadSummary:
    """What became of the input. `read` is always `loaded + duplicates + rejected`."""

    read: int = 0
    loaded: int = 0
    """New reviews, and edits."""
    duplicates: int = 0
    """Reviews that were there already, on this listing or another."""
    rejected: int = 0
    """Rows left out; the table `rejects` says why."""
    edited: int = 0
    emptied: int = 0
    """Values that could not be read; the table `emptied_fields` says why."""
    listings: int = 0
    """Rows loaded from products files."""
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each file, the column that was taken for each field."""


def load(
    database: Database,
    reviews: Source | None,
    products: Source | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    date_format: str | None = None,
    rating_scale: float | None = None,
    product: str | None = None,
    keep: Sequence[str] = (),
    progress: Callable[[int], None] | None = None,
) -> LoadSummary:
    """Add reviews and products from paths, folders, patterns or frames. After an error, discard the database."""
    options = Options(database, columns or {}, date_format, rating_scale, product, keep)
    product_sources = expand(products)
    review_sources = expand(reviews, leave_out=product_sources)
    if not product_sources and not review_sources:
        raise ReviewdbError("There is nothing to load. Give a file of reviews or of products.")
    loader = _Loader(database, options, SingleProducts(database, review_sources, bool(product_sources)), progress)
    # Products go first, so that reviews can be matched to their ids and names.
    for table in tables(product_sources, Vocabulary("products", options.mappings("products"))):
        loader.add_products(table)
    for table in tables(review_sources, Vocabulary("reviews", options.mappings("reviews"))):
        loader.add_reviews(table)
    options.check_all_matched()
    if loader.rowless and not loader.counts["read"] and (review_sources or not loader.counts["listings"]):
        raise ReviewdbError(f"{loader.rowless[-1]} has a header but no rows. Export it again.")
    options.save()
    database.run("stages/load/drop_staging")
    if loader.counts["edited"] or loader.counts["duplicates"]:
        database.run("stages/load/drop_unused_texts")
    return LoadSummary(**loader.counts, columns=loader.columns)


class _Loader:
    def __init__(
        self,
        database: Database,
        options: Options,
        single_products: SingleProducts,
        progress: Callable[[int], None] | None,
    ) -> None:
        self.database, self.options, self.single_products, self.progress = database, options, single_products, progress
        self.counts: Counter[str] = Counter()
        self.columns: dict[str, dict[str, str]] = {}
        self.rowless: list[str] = []

    def add_products(self, table: Table) -> None:
        columns, _ = self._stage(table, "products")
        self.database.run("stages/load/store_listing_facts", from_products_file=True, fields=list(columns))
        counts = self._staged_counts(table)
        self.counts.update(listings=counts["staged"], read=counts["rejected"])

    def add_reviews(self, table: Table) -> None:
        columns, choices = self._stage(table, "reviews")
        counts = self._staged_counts(table)
        self.counts.update(read=counts["staged"] + counts["rejected"])
        if not counts["staged"]:
            return
        self._name_listings(table, columns, choices, counts["products"])
        self.database.run("stages/load/identify_reviews")
        fields = [
            *columns,
            *["own_ratings"] * any(name.startswith("rating_") for name in columns),
            *["kept"] * bool(choices.keep),
        ]
        stored = self.database.frame("stages/load/store_reviews", fields=fields).row(0, named=True)
        if stored["overwritten"] >= 5 and 2 * stored["overwritten"] > counts["staged"]:
            raise ReviewdbError(
                f"{table.name}: different reviews share the ids in {columns.get('review_id')!r}. "
                "Name the right column with --map review_id=COLUMN, or none with --map review_id=."
            )
        self.database.run("stages/load/store_listing_facts", from_products_file=False, fields=[])
        self.counts.update(
            loaded=stored["loaded"], edited=stored["edited"], duplicates=counts["staged"] - stored["loaded"]
        )

    def _name_listings(self, table: Table, columns: dict[str, str], choices: Choices, products: int) -> None:
        column = columns.get("product_id") or columns.get("name")
        if column and self.options.product and products > 1:
            raise ReviewdbError(
                f"{table.name} has {products:,} products in {column!r}, so --product does not apply. Load it without that."
            )
        if not column:
            product = self.single_products.name(table, self.options.product, choices.remembered.get("product"))
            self.columns[table.name] = columns | {"product_id": f"(all {product})"}
            self.database.run("stages/load/name_product", name=product)
        elif self.options.product and "name" not in columns:
            self.database.run("stages/load/name_product", name=self.options.product)
        if "product_id" not in columns:
            self.database.run("stages/load/match_names")

    def _stage(self, table: Table, kind: Kind) -> tuple[dict[str, str], Choices]:
        first = next(table.batches)
        names = input_columns(first)
        if not names:
            problem = f"line {first[LINE][0]}: {first[PROBLEM][0]}" if first.height else "it is empty"
            raise ReviewdbError(f"{table.name} has no records ({problem}). Export it again.")
        choices = self.options.choices(kind, names)
        columns = self._recognise(table, first, kind, choices.mapped)
        self.database.run("stages/load/start_file", file=table.name)
        rows = 0
        for batch in chain([first], table.batches):
            if len(input_columns(batch)) > len(names):
                # In JSON, a key may first appear far down the file.
                names = input_columns(batch)
                settled = {name: columns.get(name, "") for name in ("product_id", "name")}
                columns = self._recognise(table, batch, kind, choices.mapped | columns | settled)
            staging.stage(self.database, table.name, batch, kind, columns, choices.keep, rows)
            rows += batch.height
            if self.progress:
                self.progress(batch.height)
        staging.read_values(self.database, table.name, self.options, choices)
        self.columns[table.name] = columns
        if not rows and table.path:
            self.rowless.append(table.name)
        return columns, choices

    def _recognise(self, table: Table, batch: pl.DataFrame, kind: Kind, mapped: dict[str, str]) -> dict[str, str]:
        if self.options.product and kind == "reviews":
            mapped = {"name": ""} | mapped if "name" in map(str.lower, batch.columns) else mapped
        try:
            return recognise(
                table.name, batch, kind, mapped, lambda: self.database.frame("stages/load/known_products")["known"]
            )
        except ReviewdbError:
            if kind == "reviews" and self.options.columns.get("text") and "text" not in mapped:
                self.options.check_all_matched()
            raise

    def _staged_counts(self, table: Table) -> dict[str, int]:
        counts = self.database.frame("stages/load/count_staged", file=table.name).row(0, named=True)
        self.counts.update(rejected=counts["rejected"], emptied=counts["emptied"])
        return counts
