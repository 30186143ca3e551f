"""Decides which column is which field, from the columns' names and the first batch of rows."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.column_names import NAMES, Kind, inner_key, key, words
from reviewdb.loading.inputs.table import PROBLEM, input_columns

_PRODUCT_FIELDS = ("product_id", "name", "brand", "category", "price", "parent_id")
_PEOPLE = {"author", "user", "reviewer", "seller", "owner"}
_NOT_THE_REVIEW = re.compile(r"repl(y|ies)|respon|answer|translat|(product|info|author|user|reviewer|owner)$")


@dataclass(frozen=True)
class Hints:
    """What is known before the columns are looked at."""

    mapped: Mapping[str, str]
    """The user's choices, where "" means no column."""
    products: Callable[[], pl.Series]
    """The ids and names, in lower case, by which the warehouse and the other files know products."""
    is_one_product: bool = False


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """The column that the user means, whatever its case, and with or without the records that it lies in."""
    if wanted in columns:
        return wanted
    for spell in (key, inner_key):
        matches = [column for column in columns if spell(column) == key(wanted)]
        if len(matches) == 1:
            return matches[0]
    return None


def listed(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:40]) for column in columns[:15])
    return shown + (f" and {len(columns) - 15} more" if len(columns) > 15 else "")


class Columns:
    """A table's columns, which fields take one by one."""

    def __init__(self, file: str, batch: pl.DataFrame, kind: Kind, hints: Hints) -> None:
        self.file, self.hints = file, hints
        self.all = input_columns(batch)
        self.rows = batch.filter(pl.col(PROBLEM).is_null())
        self.taken = dict(hints.mapped)
        # The start of the names of the rows' own columns, where the rows lie inside other records.
        self.scope = ""
        self.values = cache(self._values)
        self._names = NAMES[kind]

    def fields(self) -> dict[str, str]:
        return {field: column for field, column in self.taken.items() if column}

    def free(self) -> list[str]:
        return [column for column in self.all if column not in self.taken.values()]

    def product_column(self) -> str | None:
        return self.taken.get("product_id") or self.taken.get("name")

    def is_mostly(self, column: str, pattern: str) -> bool:
        matches = self.values(column).head(1000).str.strip_chars().str.contains(pattern)
        return 2 * matches.sum() >= len(matches)

    def take(self, field: str) -> None:
        """Give the field its best column by name."""
        if field in self.taken or not (tiers := self.candidates(field)):
            return
        first, *others = tiers[0]
        rivals = [other for other in others if not self.rows[other].equals(self.rows[first])]
        if rivals and field in ("text", "rating", "date", "product_id", "review_id"):
            raise self.ambiguity(field, [first, *rivals])
        self.taken[field] = first

    def take_by_known_products(self, field: str, columns: Sequence[str], *, are_named_so: bool) -> None:
        """Give the field the column that has most of the products known from elsewhere."""
        if not are_named_so:
            # Small numbers match by chance.
            columns = [column for column in columns if not self.is_mostly(column, r"^\d{1,3}(\.0)?$")]
        if field in self.taken or not columns:
            return
        known = self.hints.products().implode()
        distinct = {column: self.values(column).unique().str.strip_chars() for column in columns}
        matches = {column: values.str.to_lowercase().is_in(known).sum() for column, values in distinct.items()}
        best = max(matches, key=matches.__getitem__)
        if matches[best] and (are_named_so or 10 * matches[best] >= len(distinct[best])):
            self.taken[field] = best

    def take_product_id(self) -> None:
        """Of several ids, such as a number and a SKU, take the one that joins reviews to products."""
        candidates = [column for tier in self.candidates("product_id") for column in tier]
        if len(candidates) > 1:
            self.take_by_known_products("product_id", candidates, are_named_so=True)
        self.take("product_id")

    def ambiguity(self, field: str, columns: Sequence[str]) -> ReviewdbError:
        return ReviewdbError(
            f"{self.file}: {listed(columns)} could each be the {field}. Choose with --map {field}=COLUMN."
        )

    def candidates(self, field: str) -> list[list[str]]:
        """Free columns that could be the field, in tiers, best first."""
        ranked: dict[tuple[int, ...], list[str]] = {}
        for column in self.free():
            names = self._text_names(column) if field == "text" else self._names_in_scope(field, column)
            ranks = [self._names[field][name] for name in names if name in self._names[field]]
            if ranks and self._suits(field, column):
                is_empty = self.values(column).is_empty() and key(column) != "text"
                is_aside = field == "text" and key(column) not in self._names[field] and "[]." not in column
                ranked.setdefault((is_empty, -column.count("[]."), is_aside, min(ranks)), []).append(column)
        return [ranked[rank] for rank in sorted(ranked)]

    def _values(self, column: str) -> pl.Series:
        return self.rows[column].filter(self.rows[column].str.contains(r"\S"))

    @staticmethod
    def _text_names(column: str) -> list[str]:
        """The text may lie in a record of any name, so long as that is not a reply or the product."""
        outer = column.rpartition(".")[0]
        return [key(column)] if _NOT_THE_REVIEW.search(inner_key(outer)) else [key(column), inner_key(column)]

    def _names_in_scope(self, field: str, column: str) -> list[str]:
        is_inside = column.startswith(self.scope)
        in_list = self.scope.endswith("[].") or key(self.scope).endswith("reviews")
        name = column.removeprefix(self.scope)
        if field in _PRODUCT_FIELDS and _PEOPLE.isdisjoint(words(name)):
            # In a product's record, or around a list of reviews, "id" and "title" are the product's.
            in_product = inner_key(name.rpartition(".")[0]) in ("product", "productinfo", "productdetails")
            if in_product or (in_list and not is_inside):
                return [key(name), inner_key(name), "product" + inner_key(name)]
        return [key(name)] if is_inside or not in_list or field == "source" else []

    def _suits(self, field: str, column: str) -> bool:
        if field == "text":
            return key(column) == "text" or self.values(column).is_empty() or self.is_mostly(column, r"[^\d\s.,]")
        if field in ("category", "brand", "name"):
            return self.values(column).is_empty() or not self.is_mostly(column, r"""^\[["']""")
        if field == "source":
            return not self.values(column).str.contains(r"@|^\d+(\.\d+){3}$").any()
        return True


def recognise_products(file: str, batch: pl.DataFrame, hints: Hints) -> dict[str, str]:
    """Each field's column in a file of products."""
    columns = Columns(file, batch, "products", hints)
    columns.scope = max((column[: column.rfind("[].") + 3] for column in columns.all if "[]." in column), default="")
    columns.take_product_id()
    for field in NAMES["products"]:
        columns.take(field)
    columns.take_by_known_products("product_id", columns.free(), are_named_so=False)
    if not columns.product_column():
        raise ReviewdbError(
            f"{file} has no column of product ids or names among {listed(columns.all)}. "
            "Name it with --map products.product_id=COLUMN."
        )
    return columns.fields()
