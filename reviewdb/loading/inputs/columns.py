"""A table's columns: what their names suggest, what their first rows show, and which fields have taken them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import PRODUCT_FIELDS, Kind, inner_key, is_known, key, listed, rank, suggests
from reviewdb.loading.inputs.table import PROBLEM, input_columns

Test = Callable[[str], bool]
_SAMPLE = 500
_TEXTS = ("text", "pros", "cons")


class Columns:
    """`settled` has the choices of the user and the layout, where "" means no column."""

    def __init__(
        self, file: str, batch: pl.DataFrame, kind: Kind, settled: Mapping[str, str], known: Callable[[], pl.Series]
    ) -> None:
        self.file, self.kind, self.settled, self.taken = file, kind, settled, dict(settled)
        self.all, self.rows = input_columns(batch), batch.filter(pl.col(PROBLEM).is_null())
        self.notes: list[str] = []
        self.values = cache(lambda column: self.rows[column].filter(self.rows[column].str.contains(r"\S")))
        # The start of the names of the rows' own columns, where the rows lie inside other records.
        self.scope = max((each[: each.rfind("[].") + 3] for each in self.all if "[]." in each), key=len, default="")
        self._usable, self._known_products = [each for each in self.all if not suggests("reply", each)], known

    @property
    def product(self) -> str | None:
        return self.taken.get("product_id") or self.taken.get("name")

    def free(self) -> list[str]:
        return [each for each in self._usable if each not in self.taken.values()]

    def unknown(self) -> list[str]:
        """The rows' own columns that have values, and a name that no field goes by."""
        own = [each for each in self.free() if self.own_key(each) and len(self.values(each))]
        return [each for each in own if not is_known(self.kind, self.own_key(each))]

    def own_name(self, column: str) -> str:
        """The name within the review's record, or "" for a column outside it."""
        parts = column.removeprefix(self.scope).split(".") if column.startswith(self.scope) else []
        return " ".join([part for part in parts if not suggests("wrapper", part)] or parts)

    def own_key(self, column: str) -> str:
        return key(self.own_name(column))

    def sample(self, column: str) -> pl.Series:
        return self.values(column).gather_every(len(self.values(column)) // _SAMPLE + 1).str.strip_chars()

    def is_mostly(self, column: str, pattern: str) -> bool:
        return 2 * self.sample(column).str.contains(pattern).sum() > len(self.sample(column))

    def distinct(self, *columns: str | None) -> int:
        """How many combinations these columns have, in the rows that have the first."""
        rows = pl.DataFrame([self.rows[name] for name in dict.fromkeys(columns) if name])
        return rows.filter(rows.to_series() != "").n_unique() if rows.width else 1

    def reviews_per_value(self, column: str, product: str | None = None) -> float:
        return self.distinct(column, product, *map(self.taken.get, _TEXTS)) / max(1, self.distinct(column, product))

    def is_constant(self, column: str, reviews: float = 0) -> bool:
        """Whether each product has one value in the column, over at least this many reviews a product."""
        products = self.rows.filter(self.rows[column] != "")[self.product].n_unique() if self.product else 1
        written = self.distinct(column, self.product, *map(self.taken.get, _TEXTS))
        # A name may change once in a while, but only products with several reviews can show that it seldom does.
        is_single = self.distinct(column, self.product) - products <= 0.1 * min(products, written - products)
        return is_single and written >= reviews * products

    def candidates(self, field: str, suits: Test = lambda column: True) -> list[list[str]]:
        """Free columns that could be the field by their names, in tiers, best first."""
        tiers: dict[tuple[int, ...], list[str]] = {}
        for column in self.free():
            ranks = [each for name in self._keys(field, column) if (each := rank(self.kind, field, name)) is not None]
            if ranks and ((is_empty := self.values(column).is_empty()) or suits(column)):
                is_aside = field == "text" and rank(self.kind, field, self.own_key(column)) is None
                order = (is_empty and key(column) != "text", not column.startswith(self.scope), is_aside, min(ranks))
                tiers.setdefault(order, []).append(column)
        return [tiers[order] for order in sorted(tiers)]

    def best(self, field: str, suits: Test = lambda column: True) -> list[str]:
        return [] if field in self.taken else next(iter(self.candidates(field, suits)), [])

    def take(self, field: str, suits: Test = lambda column: True) -> None:
        self.choose(field, self.best(field, suits)[:1])

    def choose(self, field: str, columns: Sequence[str], meaning: Callable[[pl.Series], pl.Series] = pl.Series) -> None:
        """Take the first, unless the field has its column. If the others mean something else, that is a question."""
        if columns and field not in self.taken:
            first = self.rows[columns[0]]
            if rivals := [each for each in columns[1:] if not meaning(self.rows[each]).equals(meaning(first))]:
                raise self.question(field, [columns[0], *rivals])
            self.taken[field] = columns[0]

    def question(self, field: str, columns: Sequence[str]) -> ReviewdbError:
        return ReviewdbError(
            f"{self.file}: {listed(columns)} could {'each ' * (len(columns) > 1)}be the {field}. "
            f"Choose with --map {field}=COLUMN" + f", or none with --map {field}=" * (field != "text") + "."
        )

    def take_known_products(self, field: str, columns: Sequence[str], *, are_named_so: bool) -> None:
        """Give the field the column that has most of the products known from elsewhere."""
        # Small numbers match by chance.
        columns = [each for each in columns if are_named_so or not self.is_mostly(each, r"^\d{1,3}(\.0)?$")]
        if field not in self.taken and columns and len(known := self._known_products()):
            distinct = {each: self.values(each).unique().str.strip_chars().str.to_lowercase() for each in columns}
            found = {each: distinct[each].is_in(known.implode()).sum() for each in columns}
            best = max(columns, key=found.__getitem__)
            if found[best] and (are_named_so or 10 * found[best] >= len(distinct[best])):
                self.taken[field] = best

    def _keys(self, field: str, column: str) -> list[str]:
        record = inner_key(column.rpartition(".")[0])
        if column.startswith(self.scope):
            is_aside = suggests("person", column.rpartition(".")[0]) or suggests("product", record)
            return [self.own_key(column)] + [inner_key(column)] * (field == "text" and not is_aside)
        # Around a list of reviews, "id" and "title" are the product's.
        is_products = self.scope.startswith(column.rpartition(".")[0]) or suggests("product", record)
        is_shared = field in (*PRODUCT_FIELDS, "source", "scraped") and not suggests("person", column)
        keys = [key(column)] + [inner_key(column), "product" + inner_key(column)] * is_products
        return keys * (is_shared and "@" not in column)
