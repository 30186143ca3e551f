"""Loads reviews and products, and accounts for every row."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Unpack

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.layouts import recognise_layout
from reviewdb.loading.inputs.names import Kind, find_column, inner_key, key, rank
from reviewdb.loading.inputs.options import Options, ReadOptions
from reviewdb.loading.inputs.reading import TableReader
from reviewdb.loading.inputs.recognition import NoTextError
from reviewdb.loading.inputs.sources import Found, Source, expand, tables
from reviewdb.loading.inputs.table import Table, input_columns
from reviewdb.loading.storing import identity
from reviewdb.loading.storing.single_product import name_single_product
from reviewdb.loading.storing.stages import LOAD
from reviewdb.resources import sql_text
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Steps


@dataclass(frozen=True)
class LoadSummary:
    """What became of the input. `read` is always `loaded + duplicates + rejected`."""

    read: int = 0
    """Rows of reviews, and any rejected rows of products."""
    loaded: int = 0
    """New reviews, and edits."""
    duplicates: int = 0
    """Reviews that were there already, on this listing or another, or in a newer version."""
    rejected: int = 0
    """Rows left out; the table `rejects` says why."""
    edited: int = 0
    emptied: int = 0
    """Values that could not be read; the table `emptied_fields` says why."""
    listings: int = 0
    """Rows loaded from products files."""
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each file, the column that was taken for each field."""
    layouts: dict[str, str] = field(default_factory=dict)
    """The known layout of each file that has one."""
    reasons: dict[str, int] = field(default_factory=dict)
    """The rejected rows, counted by reason."""
    notes: list[str] = field(default_factory=list)
    copies: int = 0
    """Reviews in the warehouse that repeat another's text, and cast no vote; the view `copies` lists them."""


def load(
    database: Database,
    reviews: Source | None,
    products: Source | None = None,
    *,
    progress: Callable[[int], None] = lambda rows: None,
    **options: Unpack[ReadOptions],
) -> LoadSummary:
    """Add reviews and products from paths, folders, patterns or frames. An error leaves the load half done."""
    product_sources = expand(products)
    review_sources = expand(reviews, leave_out=product_sources)
    if not product_sources and not review_sources:
        raise ReviewdbError("There is nothing to load. Give a file of reviews or of products.")
    database.execute("create temp table if not exists loaded_listings (listing_id varchar)")
    with LOAD.open(database) as steps:
        return _Loader(steps, Options(database, options), review_sources, product_sources, progress).load()


@dataclass
class _Loader:
    steps: Steps
    options: Options
    reviews: list[Found]
    products: list[Found]
    progress: Callable[[int], None]
    summary: LoadSummary = field(default_factory=LoadSummary)
    counts: Counter[str] = field(default_factory=Counter)
    rowless_file: str | None = None
    expects_other_files: bool = False

    def load(self) -> LoadSummary:
        # Products go first, so that reviews can be matched to their ids and names.
        for table in tables(self.products, self.options.target("products")):
            self._add_products(table)
        textless: dict[str, NoTextError] = {}
        for found in tables(self.reviews, self.options.target("reviews")):
            first = next(found.batches)
            table = replace(found, batches=chain([first], found.batches))
            try:
                is_catalogue = recognise_layout("products", first, self.options.layouts).name
                (self._add_products if is_catalogue else self._add_reviews)(table)
            except NoTextError as error:
                textless[table.name] = error
        self.options.check_all_matched()
        if textless and not self.expects_other_files:
            raise next(iter(textless.values()))
        self.summary.notes.extend(f"{file}: it holds no reviews, and was passed over" for file in textless)
        if self.rowless_file and not self.counts["read"] and (self.reviews or not self.counts["listings"]):
            raise ReviewdbError(f"{self.rowless_file} has a header but no rows. Export it again.")
        self.options.save()
        identity.drop_unused(self.steps)
        return replace(self.summary, **self.counts)  # type: ignore[arg-type]

    def _add_products(self, table: Table) -> None:
        reader = self._stage(table, "products", self._reviewed_products)
        self._drop_removed_products(table)
        identity.store_facts(self.steps, list(reader.columns), from_products_file=True)
        rejected = self._count_problems(table)
        self.counts.update(read=rejected, listings=reader.rows - rejected)

    def _add_reviews(self, table: Table) -> None:
        reader, database = self._stage(table, "reviews", self._known_products), self.steps.database
        column, product = reader.columns.get("product_id") or reader.columns.get("name"), self.options.product
        if not column and reader.rows:
            product = name_single_product(self.steps, reader, product, self.reviews, has_catalogue=bool(self.products))
            self.summary.columns[table.name]["product_id"] = f"(all: {product})"
        elif product and (count := database.select("select distinct listing_id from staged_rows").height) > 1:
            raise ReviewdbError(f"{table.name} has {count:,} products in {column!r}. Load it without --product.")
        if product:
            kept_id = "listing_id" if "product_id" in reader.columns else "$name"
            database.execute(f"update staged_rows set name = $name, listing_id = {kept_id}", name=product)
        self._drop_removed_products(table)
        stored = identity.store_reviews(self.steps, reader, restore=self.options.restore)
        duplicates = reader.rows - self._count_problems(table) - stored["loaded"]
        self.counts.update(stored, read=reader.rows, duplicates=duplicates)
        self.summary.notes.extend(f"{table.name}: {note}" for note in reader.notes)

    def _stage(self, table: Table, kind: Kind, known_products: Callable[[], pl.Series]) -> TableReader:
        """Fill the temporary tables staged_rows, staged_cells and staged_values."""
        steps, reader = self.steps, TableReader(table, kind, self.options, known_products)
        steps.database.execute(
            "delete from rejects where file = $file; delete from emptied_fields where file = $file", file=table.name
        )
        for number, (rows, cells) in enumerate(reader.batches()):
            for step in ("staged_rows", "staged_cells"):
                if number:
                    steps.database.execute(
                        f"insert into {step} {sql_text(f'stages/load/{step}')}", rows=rows, cells=cells
                    )
                else:
                    steps.run(step, rows=rows, cells=cells)
            if (left_out := rows.drop_nulls("problem")).height:
                steps.store("rejects", left_out.select("line", file=pl.lit(table.name), reason="problem"))
            self.progress(rows.height)
        reader.read_values(steps.frame("distinct_cells"))
        steps.run("staged_values", readings=reader.readings)
        self.summary.columns[table.name] = dict(reader.columns)
        self.summary.layouts.update({table.name: reader.layout.name} if reader.layout.name else {})
        self.expects_other_files |= reader.layout.entry.get("among_other_files", False)
        if table.path and not reader.rows:
            self.rowless_file = table.name
        return reader

    def _drop_removed_products(self, table: Table) -> None:
        identity.join_names_to_ids(self.steps)
        self.steps.run("returning_listings")
        if self.options.restore:
            self.steps.delete("removed_listings", "listing_id", matching="returning_listings")
        elif (returning := self.steps.frame("removed_product_rows", file=table.name)).height:
            self.steps.store("rejects", returning)
            self.steps.database.execute(
                "delete from staged_rows where row_no in (select row_no from returning_listings)"
            )

    def _count_problems(self, table: Table) -> int:
        problems = dict(self.steps.frame("problem_counts", file=table.name).iter_rows())
        self.counts.update(emptied=problems.pop(None), rejected=sum(problems.values()))
        self.summary.reasons.update(Counter(self.summary.reasons) + Counter(problems))
        return sum(problems.values())

    def _known_products(self) -> pl.Series:
        return self.steps.frame("known_products").to_series()

    def _reviewed_products(self) -> pl.Series:
        """The known products, and those in the first rows of the reviews that are about to be loaded."""
        known = [self._known_products()]
        for table in tables(self.reviews[:1], self.options.target("reviews")):
            names = input_columns(batch := next(table.batches))
            ids = [find_column(self.options.columns.get("product_id") or "product", names)]
            for spell in (key, inner_key):
                ids += [each for each in names if rank("reviews", "product_id", spell(each)) is not None]
            known += [batch[column].str.strip_chars().str.to_lowercase() for column in ids if column]
        return pl.concat(known)
