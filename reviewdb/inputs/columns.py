"""Decides which column is which field, from the columns' names and their first rows."""

import re
from collections.abc import Callable, Mapping, Sequence

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.inputs.column_names import NAMES, REVIEW_NAMES, Kind, key, rated_feature, words
from reviewdb.inputs.table import PROBLEM, input_columns

_SAMPLE_ROWS = 2000
_PRODUCT_FIELDS = ("product_id", "name", "brand", "category", "price", "parent_id")
_NOT_THE_REVIEW = re.compile(r"repl(y|ies)|respon|answer|address|bio|note|description|feature|categor|url|name|title")
_MODEL_NUMBER = r"\b[A-Z]+-?\d|\d[A-Z]"


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    """The column that the user means, whatever its case, and with or without the records that it lies in."""
    for spell in (str, key, lambda name: key(name.rpartition(".")[2])):
        matches = [column for column in columns if spell(column) == (wanted if spell is str else key(wanted))]
        if len(matches) == 1:
            return matches[0]
    return None


def listed(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:40]) for column in columns[:15])
    return shown + (f" and {len(columns) - 15} more" if len(columns) > 15 else "")


def recognise(
    file: str, batch: pl.DataFrame, kind: Kind, mapped: Mapping[str, str], known: Callable[[], pl.Series]
) -> dict[str, str]:
    """Each field's column. `mapped` decides first, and there "" means no column. `known` gives the catalogue's ids and names."""
    recogniser = _Recogniser(file, batch, kind, mapped, known)
    if kind == "reviews":
        recogniser.take_review_fields()
    else:
        recogniser.take_product_fields()
    return {field: column for field, column in recogniser.taken.items() if column}


class _Recogniser:
    def __init__(
        self, file: str, batch: pl.DataFrame, kind: Kind, mapped: Mapping[str, str], known: Callable[[], pl.Series]
    ) -> None:
        self.file, self.names, self.known = file, NAMES[kind], known
        self.columns = input_columns(batch)
        rows = batch.filter(pl.col(PROBLEM).is_null())
        self.sample = rows.head(_SAMPLE_ROWS)
        self.taken = dict(mapped)
        self.scope = ""

    def take_product_fields(self) -> None:
        self.scope = max((column[: column.rfind("[].") + 3] for column in self.columns if "[]." in column), default="")
        for field in self.names:
            self._take(field)
        if not self._product_column():
            raise ReviewdbError(
                f"{self.file} has no column of product ids or names among {listed(self.columns)}. "
                "Name it with --map products.product_id=COLUMN."
            )

    def take_review_fields(self) -> None:
        self._take_text()
        self.scope = self.taken["text"][: self.taken["text"].rfind(".") + 1]
        if key(self.scope) in ("text", "content", "body"):
            self.scope = ""
        for column in self._free():
            if (feature := rated_feature(column.removeprefix(self.scope))) and self._is_mostly(column, r"\d|★"):
                self.taken.setdefault(f"rating_{feature}", column)
        self._take_product_id()
        for field in self.names:
            self._take(field)
        self._settle_bare_id()
        self._settle_bare_name()
        if not self._product_column():
            self._take_known_products(self._free(), "name")

    def _free(self) -> list[str]:
        return [column for column in self.columns if column not in self.taken.values()]

    def _values(self, column: str) -> pl.Series:
        values = self.sample[column].str.strip_chars()
        return values.filter(values != "")

    def _is_mostly(self, column: str, pattern: str) -> bool:
        matches = self._values(column).str.contains(pattern)
        return 2 * matches.sum() >= len(matches)

    def _product_column(self) -> str | None:
        return self.taken.get("product_id") or self.taken.get("name")

    def _keys(self, field: str, column: str) -> list[str]:
        """What a column's name comes to, given that the reviews lie in the records called `scope`."""
        if column.startswith(self.scope):
            inner = column.removeprefix(self.scope)
            return [key(inner), re.sub(r"^product(info|details|data)", "product", key(inner))]
        last = key(column.rpartition(".")[2])
        if field in _PRODUCT_FIELDS and not {"author", "user", "reviewer", "seller"} & set(words(column)):
            # What surrounds a list of reviews describes their product: there, "id" and "title" are the product's.
            return (
                [key(column), last, "product" + last] if self._is_list() or "product" in key(column) else [key(column)]
            )
        return [] if self._is_list() and field != "source" else [key(column)]

    def _is_list(self) -> bool:
        return self.scope.endswith("[].") or key(self.scope).endswith("reviews")

    def _candidates(self, field: str) -> list[list[str]]:
        """Free columns that could be the field, in tiers, best first. Empty columns come last."""
        keys = {column: self._keys(field, column) for column in self._free()}
        if field == "text":
            keys = {column: [key(column), *_text_keys(column)] for column in keys}
        ranked: dict[tuple[bool, bool, int], list[str]] = {}
        for column, names in keys.items():
            tier = next((tier for tier, known in enumerate(self.names[field]) if not known.isdisjoint(names)), None)
            if tier is not None and self._suits(field, column):
                is_outer = column.count("[].") < max(other.count("[].") for other in self.columns)
                ranked.setdefault((self._values(column).is_empty(), is_outer, tier), []).append(column)
        return [ranked[rank] for rank in sorted(ranked)]

    def _suits(self, field: str, column: str) -> bool:
        values = self._values(column)
        if values.is_empty():
            return True
        if field == "text":
            return key(column) == "text" or values.str.contains(r"\p{L}").any()
        if field in ("category", "brand", "name"):
            return not self._is_mostly(column, r'^\[["\']')
        if field == "source":
            return not values.str.contains(r"@|^\d+(\.\d+){3}$").any()
        return True

    def _take(self, field: str) -> None:
        if field in self.taken or not (tiers := self._candidates(field)):
            return
        first, *others = tiers[0]
        rivals = [other for other in others if not self.sample[other].equals(self.sample[first])]
        if rivals and field in ("text", "rating", "date", "product_id", "review_id"):
            raise ReviewdbError(
                f"{self.file}: {listed([first, *rivals])} could each be the {field}. Choose with --map {field}=COLUMN."
            )
        self.taken[field] = first

    def _take_text(self) -> None:
        self._take("text")
        if self.taken.get("text"):
            return
        known = {name for tiers in REVIEW_NAMES.values() for tier in tiers for name in tier}
        unknown = [column for column in self._free() if key(column) not in known]
        prose = [column for column in unknown if len(self._values(column)) and self._is_mostly(column, r"(\S+\s+){5}")]
        if len(prose) == 1 and len(unknown) < len(self.columns) and not _NOT_THE_REVIEW.search(key(prose[0])):
            self.taken["text"] = prose[0]
        elif len(prose) > 1:
            raise ReviewdbError(f"{self.file}: {listed(prose)} could each be the text. Choose with --map text=COLUMN.")
        else:
            raise ReviewdbError(
                f"{self.file} has no column of review text among {listed(self.columns)}. Name it with --map text=COLUMN."
            )

    def _take_product_id(self) -> None:
        """Of several ids, the one that the products file uses."""
        if "product_id" in self.taken:
            return
        if self.taken.get("name") and not self._candidates("product_id"):
            return
        candidates = [column for tier in self._candidates("product_id") for column in tier]
        if len(candidates) > 1 and key(candidates[0]) != "productid":
            self._take_known_products(candidates, "product_id")

    def _take_known_products(self, columns: Sequence[str], field: str) -> None:
        if field in self.taken or not columns:
            return
        known = self.known().implode()
        shares = {column: self._values(column).str.to_lowercase().is_in(known).sum() for column in columns}
        best = max(shares, key=shares.__getitem__)
        is_telling = field == "product_id" or not self._is_mostly(best, r"^\d{1,3}$")
        if 2 * shares[best] > self.sample.height and is_telling:
            self.taken[field] = best

    def _settle_bare_id(self) -> None:
        """A column called just `id` is the product's, or nothing, if different reviews share its values."""
        column = self.taken.get("review_id")
        if not column or key(column) != "id":
            return
        product = self._product_column()
        rows = pl.DataFrame(
            {
                "id": self.sample[column],
                "text": self.sample[self.taken["text"]],
                "product": self.sample[product or column],
            }
        ).filter(pl.col("id") != "")
        if rows.n_unique(["id", "product"]) < 0.7 * rows.n_unique():
            del self.taken["review_id"]
            if rows.n_unique(["id", "product"]) == rows["product"].n_unique():
                self.taken.setdefault("product_id", column)

    def _settle_bare_name(self) -> None:
        """A column called just `name` may be the product's or the reviewer's, and a reviewer's must not be stored."""
        column = next((column for column in self._free() if key(column.removeprefix(self.scope)) == "name"), None)
        if column is None or self._values(column).is_empty():
            return
        if "name" not in self.taken and self._names_products(column):
            self.taken["name"] = column
        elif "name" in self.taken or "product_id" in self.taken:
            self.taken.setdefault("author", column)
        else:
            self._take_known_products([column], "name")
            if "name" not in self.taken:
                raise ReviewdbError(
                    f"{self.file}: {column!r} could name the product or the reviewer. "
                    f"Say which with --map name={column} or --map author={column}."
                )

    def _names_products(self, column: str) -> bool:
        names = self._values(column)
        reviewers = [
            tier
            for tier in REVIEW_NAMES["author"]
            if not any(name.endswith(("id", "email", "address")) for name in tier)
        ]
        has_reviewers = any(key(other) in tier for other in self.columns for tier in reviewers)
        is_evident = has_reviewers or self._is_mostly(column, _MODEL_NUMBER)
        if product := self.taken.get("product_id"):
            pairs = pl.DataFrame({"id": self.sample[product], "name": self.sample[column]}).filter(pl.col("name") != "")
            products = pairs["id"].n_unique()
            return pairs.n_unique() <= 1.1 * products and (is_evident or products <= 0.7 * pairs.height)
        return is_evident or (
            2 * names.n_unique() <= len(names) and (names.n_unique() == 1 or names.is_unique().mean() < 0.2)
        )


def _text_keys(column: str) -> list[str]:
    """The text may lie inside records of any name, so long as they are not replies or the product."""
    outer, _, last = column.rpartition(".")
    is_other = _NOT_THE_REVIEW.search(key(outer.rpartition(".")[2])) or key(outer).endswith(("product", "info"))
    return (
        []
        if is_other or (outer and "[]" not in outer and "review" not in key(outer) and "text" not in key(column))
        else [key(last)]
    )
