"""The user's options for a load, and what the warehouse remembers of them.

Options are remembered for a layout, which is a file's set of column names, so they never reach a file of another shape.
"""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reviewdb.errors import ReviewdbError
from reviewdb.inputs.column_names import PRODUCT_NAMES, REVIEW_NAMES, Kind, key, words
from reviewdb.inputs.columns import find_column, listed
from reviewdb.inputs.dates import as_strftime
from reviewdb.storage.database import Database

_SETTING = "input_layouts"


@dataclass(frozen=True)
class Choices:
    """What applies to one table."""

    mapped: dict[str, str]
    keep: list[str]
    remembered: dict[str, Any]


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
        self.product = product.strip() if product is not None else None
        self.keep = [keep] if isinstance(keep, str) else list(keep)
        if rating_scale is not None and not (math.isfinite(rating_scale) and rating_scale > 0):
            raise ReviewdbError(f"--rating-scale {rating_scale:g} is not a scale. Give its top value, such as 10.")
        if self.product == "":
            raise ReviewdbError("--product is empty. Give the product's name.")
        self._database = database
        self._layouts: dict[str, dict[str, Any]] = database.setting(_SETTING, {})
        self._unmatched = {column for column in (*self.columns.values(), *self.keep) if column}
        self._seen: dict[str, None] = {}

    def mappings(self, kind: Kind) -> list[Mapping[str, str]]:
        """Every mapping that might apply to a file whose layout is not known yet."""
        earlier = [layout.get("columns", {}) for name, layout in self._layouts.items() if name.startswith(kind)]
        return [self._given(kind), *earlier]

    def choices(self, kind: Kind, names: Sequence[str]) -> Choices:
        """The options given now, over those remembered for this layout. The result is remembered in turn."""
        self._seen.update(dict.fromkeys(names))
        layout = self._layouts.setdefault(_layout_name(kind, names), {})
        remembered = dict(layout)
        given = {}
        for field, wanted in self._given(kind).items():
            if (column := self._find(wanted, names) if wanted else "") is not None:
                given[field] = column
        earlier = {field: wanted and find_column(wanted, names) for field, wanted in layout.get("columns", {}).items()}
        mapped = {
            field: column for field, column in earlier.items() if column == "" or column not in (None, *given.values())
        }
        mapped |= given
        wanted_kept = [*layout.get("keep", []), *self.keep] if kind == "reviews" else []
        keep = list(dict.fromkeys(filter(None, (self._find(wanted, names) for wanted in wanted_kept))))
        now = {"columns": mapped, "keep": keep}
        if kind == "reviews":
            now |= {"date_format": self.date_format, "rating_scale": self.rating_scale, "product": self.product}
        layout.update({name: value for name, value in now.items() if value})
        return Choices(mapped, keep, remembered)

    def check_all_matched(self) -> None:
        if self._unmatched:
            column = min(self._unmatched)
            option = "--keep" if column in self.keep else "--map"
            raise ReviewdbError(
                f"There is no column {column!r} for {option}. The columns are {listed(list(self._seen))}."
            )

    def save(self) -> None:
        self._database.remember(_SETTING, {name: layout for name, layout in self._layouts.items() if layout})

    def _find(self, wanted: str, names: Sequence[str]) -> str | None:
        column = find_column(wanted, names)
        if column is not None:
            self._unmatched.discard(wanted)
        return column

    def _given(self, kind: Kind) -> dict[str, str]:
        plain = {field: column for field, column in self.columns.items() if not field.startswith("products.")}
        if kind == "reviews":
            return {
                field: column for field, column in plain.items() if field in REVIEW_NAMES or field.startswith("rating_")
            }
        own = {field.removeprefix("products."): column for field, column in self.columns.items() if field not in plain}
        return {field: column for field, column in plain.items() if field in PRODUCT_NAMES and column} | own


def _field(name: str) -> str:
    prefix = "products." if name.lower().startswith("products.") else ""
    field = "_".join(words(name[len(prefix) :]))
    field = {"product": "product_id", "product_name": "name"}.get(field, field)
    if field in PRODUCT_NAMES or (not prefix and (field in REVIEW_NAMES or field.startswith("rating_"))):
        return prefix + field
    fields = ", ".join({**REVIEW_NAMES, "rating_<feature>": None, **PRODUCT_NAMES})
    raise ReviewdbError(f"--map has no field {name!r}. Write --map FIELD=COLUMN, with one of {fields}.")


def _layout_name(kind: Kind, names: Sequence[str]) -> str:
    keys = sorted({key(name) for name in names if not name.startswith("(column ")})
    return f"{kind} {hashlib.sha256(' '.join(keys).encode()).hexdigest()[:16]}"
