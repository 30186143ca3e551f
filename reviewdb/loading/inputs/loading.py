"""Loads reviews and products, and accounts for every row."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import staging
from reviewdb.loading.inputs.column_names import REVIEW_NAMES, Kind, Vocabulary, inner_key, key
from reviewdb.loading.inputs.columns import Hints, recognise_products
from reviewdb.loading.inputs.options import Choices, Options
from reviewdb.loading.inputs.review_columns import recognise_reviews
from reviewdb.loading.inputs.single_product import SingleProducts
from reviewdb.loading.inputs.sources import Found, Source, expand, tables
from reviewdb.loading.inputs.table import LINE, PROBLEM, Table, input_columns
from reviewdb.storage.database import Database


@dataclass(frozen=True)
class LoadSummary:
    """What became of the input. `read` is always `loaded + duplicates + rejected`."""

    read: int = 0
    """Rows of reviews, and any rejected rows of products."""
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
    """Add reviews and products from paths, folders, patterns or frames. An error leaves the load half done."""
    options = Options(database, columns or {}, date_format, rating_scale, product, keep)
    product_sources = expand(products)
    review_sources = expand(reviews, leave_out=product_sources)
    if not product_sources and not review_sources:
        raise ReviewdbError("There is nothing to load. Give a file of reviews or of products.")
    return _Loader(database, options, review_sources, product_sources, progress).load()


class _Loader:
    def __init__(
        self,
        database: Database,
        options: Options,
        reviews: list[Found],
        products: list[Found],
        progress: Callable[[int], None] | None,
    ) -> None:
        self._database, self._options, self._progress = database, options, progress
        self._reviews, self._products = reviews, products
        self._single_products = SingleProducts(database, reviews, has_catalogue=bool(products))
        self._counts: Counter[str] = Counter()
        self._columns: dict[str, dict[str, str]] = {}
        self._rowless_file: str | None = None

    def load(self) -> LoadSummary:
        # Products go first, so that reviews can be matched to their ids and names.
        for table in tables(self._products, self._vocabulary("products")):
            self._add_products(table)
        for table in tables(self._reviews, self._vocabulary("reviews")):
            self._add_reviews(table)
        self._options.check_all_matched()
        if self._rowless_file and not self._counts["read"] and (self._reviews or not self._counts["listings"]):
            raise ReviewdbError(f"{self._rowless_file} has a header but no rows. Export it again.")
        self._options.save()
        self._database.run("stages/load/attach_named_facts")
        self._database.run("stages/load/drop_staging")
        if self._counts["edited"] or self._counts["duplicates"]:
            self._database.run("stages/load/drop_unused_texts")
        return LoadSummary(**self._counts, columns=self._columns)

    def _vocabulary(self, kind: Kind) -> Vocabulary:
        return Vocabulary(kind, self._options.mappings(kind))

    def _add_products(self, table: Table) -> None:
        columns, _ = self._stage(table, "products")
        counts = self._count_staged(table)
        if "product_id" not in columns:
            self._database.run("stages/load/match_names")
        self._database.run("stages/load/store_listing_facts", from_products_file=True, erasing=list(columns))
        self._database.run("stages/load/note_listings")
        self._counts.update(listings=counts["staged"])

    def _add_reviews(self, table: Table) -> None:
        columns, choices = self._stage(table, "reviews")
        counts = self._count_staged(table)
        if not counts["staged"]:
            return
        self._name_listings(table, columns, choices, counts["products"])
        self._database.run("stages/load/identify_reviews")
        fields = ["own_ratings" if name.startswith("rating_") else name for name in columns]
        stored = self._database.frame("stages/load/store_reviews", fields=[*fields, "kept"] if choices.keep else fields)
        loaded, edited, overwritten = stored.row(0)
        if overwritten >= 5 and 4 * overwritten > counts["staged"]:
            raise ReviewdbError(
                f"{table.name}: different reviews of a product share the ids in {columns['review_id']!r}. "
                "Name the right column with --map review_id=COLUMN, or none with --map review_id=."
            )
        self._database.run("stages/load/store_listing_facts", from_products_file=False, erasing=[])
        self._database.run("stages/load/note_listings")
        self._counts.update(read=counts["staged"], loaded=loaded, edited=edited, duplicates=counts["staged"] - loaded)

    def _name_listings(self, table: Table, columns: dict[str, str], choices: Choices, products: int) -> None:
        column, product = columns.get("product_id") or columns.get("name"), self._options.product
        if not column:
            product = self._single_products.name(table, product, choices.last_product)
            self._columns[table.name] = columns | {"product_id": f"(all: {product})"}
        elif product and products > 1:
            raise ReviewdbError(f"{table.name} has {products:,} products in {column!r}. Load it without --product.")
        if product:
            self._database.run("stages/load/name_product", name=product, has_ids="product_id" in columns)
        if "product_id" not in columns:
            self._database.run("stages/load/match_names")

    def _stage(self, table: Table, kind: Kind) -> tuple[dict[str, str], Choices]:
        first = next(table.batches)
        names = input_columns(first)
        if not names:
            problem = f" (line {first[LINE][0]}: {first[PROBLEM][0]})" if first[PROBLEM].count() else ""
            raise ReviewdbError(f"{table.name} has no records{problem}. Export it again.")
        choices = self._options.choices(kind, names)
        if kind == "reviews" and len(self._reviews) == 1 and not table.sheet:
            # No other table can have a misspelt column, so say so before reading on.
            self._options.check_all_matched()
        columns = self._recognise(table, first, kind, choices, choices.mapped)
        self._database.run("stages/load/start_file", file=table.name)
        rows = 0
        for batch in chain([first], table.batches):
            if len(input_columns(batch)) > len(names):
                # In JSON, a key may first appear far down the file.
                names = input_columns(batch)
                has_product = "product_id" in columns or "name" in columns
                settled = {"product_id": ""} if has_product and "product_id" not in columns else {}
                columns = self._recognise(table, batch, kind, choices, settled | choices.mapped | columns)
            staging.stage(self._database, table.name, batch, kind, columns, choices.keep, rows)
            rows += batch.height
            if self._progress:
                self._progress(batch.height)
        staging.read_values(self._database, table.name, columns, self._options, choices)
        self._columns[table.name] = columns
        if not rows and table.path:
            self._rowless_file = table.name
        return columns, choices

    def _recognise(
        self, table: Table, batch: pl.DataFrame, kind: Kind, choices: Choices, mapped: dict[str, str]
    ) -> dict[str, str]:
        if kind == "products":
            return recognise_products(table.name, batch, Hints(mapped, self._reviewed_products))
        is_one_product = bool(self._options.product or choices.last_product)
        return recognise_reviews(table.name, batch, Hints(mapped, self._known_products, is_one_product))

    def _known_products(self) -> pl.Series:
        return self._database.frame("stages/load/known_products").to_series()

    def _reviewed_products(self) -> pl.Series:
        """The known products, and those in the first rows of the reviews that are about to be loaded."""
        names = {*REVIEW_NAMES["product_id"], "product", key(self._options.columns.get("product_id", "product"))}
        known = [self._known_products()]
        for table in tables(self._reviews[:1], self._vocabulary("reviews")):
            batch = next(table.batches)
            chosen = [column for column in input_columns(batch) if {key(column), inner_key(column)} & names]
            known += [batch[column].str.strip_chars().str.to_lowercase() for column in chosen]
        return pl.concat(known)

    def _count_staged(self, table: Table) -> dict[str, int]:
        counts = self._database.frame("stages/load/count_staged", file=table.name).row(0, named=True)
        self._counts.update(read=counts["rejected"], rejected=counts["rejected"], emptied=counts["emptied"])
        return counts
