"""The user's options for a load, and what the warehouse remembers of them.

Options are remembered with the names of the file's columns, so they never reach a file of another shape.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.column_names import PRODUCT_NAMES, REVIEW_NAMES, Kind, key, words
from reviewdb.loading.inputs.columns import find_column, listed
from reviewdb.loading.inputs.dates import as_strftime
from reviewdb.storage.database import Database

_SETTING = "input_layouts"
# The share of their column names that two weeks' exports have in common, though a column came or went.
_SIMILAR = 0.75


@dataclass(frozen=True)
class Choices:
    """The columns that the user chose for one table, and the other options last given for a table like it."""

    mapped: dict[str, str]
    keep: list[str]
    last_date_format: str | None
    last_rating_scale: float | None
    last_product: str | None
    has_same_columns: bool


class Options:
    def __init__(
        self,
        database: Database,
        columns: Mapping[str, str],
        date_format: str | None,
        rating_scale: float | None,
        product: str | None,
        keep: Sequence[str],
    ) -> None:
        self.columns = {_field(field): column.strip() for field, column in columns.items()}
        self.date_format = as_strftime(date_format) if date_format is not None else None
        self.rating_scale = rating_scale
        self.product = str(product).strip() if product is not None else None
        self.keep = [keep] if isinstance(keep, str) else list(keep)
        if rating_scale is not None and not (math.isfinite(rating_scale) and rating_scale > 0):
            raise ReviewdbError(f"--rating-scale {rating_scale:g} is not a scale. Give its top value, such as 10.")
        if self.product == "":
            raise ReviewdbError("--product is empty. Give the product's name.")
        self._database = database
        self._layouts: list[dict[str, Any]] = database.setting(_SETTING, [])
        self._unmatched = {column for column in (*self.columns.values(), *self.keep) if column}
        self._found_in_products: set[str] = set()
        self._seen: dict[str, None] = {}

    def mappings(self, kind: Kind) -> list[Mapping[str, str]]:
        """Every mapping that might apply to a file whose columns are not known yet."""
        return [self._given(kind), *(layout["mapped"] for layout in self._layouts if layout["kind"] == kind)]

    def choices(self, kind: Kind, names: Sequence[str]) -> Choices:
        """The options given now, over those remembered. The result is remembered in turn."""
        self._seen.update(dict.fromkeys(names))
        keys = sorted({key(name) for name in names if not name.startswith("(column ")})
        last = self._last_layout(kind, keys, names)
        is_same = last.get("names") == keys
        given = self._resolved(self._given(kind), names)
        if kind == "products":
            self._found_in_products |= given.keys() - {"product_id"}
        earlier = self._resolved(last.get("mapped", {}), names)
        mapped = {field: column for field, column in earlier.items() if not column or column not in given.values()}
        mapped |= given
        wanted = [*last.get("keep", []), *self.keep] if kind == "reviews" else []
        keep = list(dict.fromkeys(self._resolved({column: column for column in wanted if column}, names).values()))
        now = {"date_format": self.date_format, "rating_scale": self.rating_scale, "product": self.product}
        now = {option: value for option, value in now.items() if value and kind == "reviews"}
        if now or mapped or keep:
            layout = (last if is_same else {}) | now | {"kind": kind, "names": keys, "mapped": mapped, "keep": keep}
            self._layouts = [each for each in self._layouts if (each["kind"], each["names"]) != (kind, keys)]
            self._layouts.append(layout)
        date_format = last.get("date_format") if is_same else None
        return Choices(mapped, keep, date_format, last.get("rating_scale"), last.get("product"), is_same)

    def check_all_matched(self) -> None:
        if self._unmatched:
            column = min(self._unmatched)
            option = "--keep" if column in self.keep else "--map"
            raise ReviewdbError(f"There is no column {column!r} for {option} among {listed(list(self._seen))}.")

    def save(self) -> None:
        self._database.remember(_SETTING, self._layouts)

    def _last_layout(self, kind: Kind, keys: list[str], names: Sequence[str]) -> dict[str, Any]:
        def likeness(layout: dict[str, Any]) -> float:
            fits = all(find_column(column, names) for column in layout["mapped"].values() if column)
            return (
                (layout["kind"] == kind and fits) * len({*keys} & {*layout["names"]}) / len({*keys, *layout["names"]})
            )

        best = max(reversed(self._layouts), key=likeness, default=None)
        return best if best and likeness(best) >= _SIMILAR else {}

    def _resolved(self, mapping: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
        """The part of a mapping that this table has columns for."""
        found = {field: wanted and find_column(wanted, names) for field, wanted in mapping.items()}
        self._unmatched -= {mapping[field] for field, column in found.items() if column}
        return {field: column for field, column in found.items() if column is not None}

    def _given(self, kind: Kind) -> dict[str, str]:
        plain = {field: column for field, column in self.columns.items() if not field.startswith("products.")}
        if kind == "reviews":
            # `name=Title`, once the products file has used it, must not take the reviews' titles too.
            elsewhere = self._found_in_products | {"aliases", "group"}
            return {field: column for field, column in plain.items() if field not in elsewhere}
        own = {field.removeprefix("products."): column for field, column in self.columns.items() if field not in plain}
        return {field: column for field, column in plain.items() if field in PRODUCT_NAMES} | own


def _field(name: str) -> str:
    prefix = "products." if name.lower().startswith("products.") else ""
    field = "_".join(words(name[len(prefix) :]))
    field = {"product": "product_id", "product_name": "name"}.get(field, field)
    if field in PRODUCT_NAMES or (not prefix and (field in REVIEW_NAMES or field.startswith("rating_"))):
        return prefix + field
    fields = ", ".join({**REVIEW_NAMES, "rating_<feature>": None, **PRODUCT_NAMES})
    raise ReviewdbError(f"--map has no field {name!r}. Write --map FIELD=COLUMN, with one of {fields}.")
