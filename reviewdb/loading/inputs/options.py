"""The user's options for a load, and what the warehouse remembers of them.

Options are remembered with the names of the file's columns, so they never reach a file of another shape.
"""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.dates import as_strftime
from reviewdb.loading.inputs.layouts import read_layouts
from reviewdb.loading.inputs.names import FIELDS, Kind, Target, find_column, key, listed, words
from reviewdb.storage.database import Database

# The share of their column names that two weeks' exports have in common, though a column came or went.
_SIMILAR = 0.75


class ReadOptions(TypedDict, total=False):
    """How to read files; see docs/input.md."""

    columns: Mapping[str, str] | None
    date_format: str | None
    rating_scale: float | None
    product: str | None
    keep: Sequence[str]
    source: str | None
    category: str | None
    scraped: date | str | None
    encoding: str | None
    layouts: str | PathLike[str] | None
    restore: bool


@dataclass(frozen=True)
class Choices:
    """The columns that the user chose for one table, and what was remembered of tables like it."""

    mapped: dict[str, str]
    keep: list[str]
    date_format: str | None
    rating_scale: float | None
    product: str | None
    is_same: bool
    """Whether the remembered table had just these columns."""
    last_reading: dict[str, Any]
    """How a table with just these columns was last read. It is updated in place, and saved with the options."""


class Options:
    def __init__(self, database: Database, given: ReadOptions) -> None:
        for name in given.keys() - ReadOptions.__annotations__.keys():
            raise TypeError(f"There is no option {name!r}.")
        self.columns = {_field(field): (column or "").strip() for field, column in (given.get("columns") or {}).items()}
        self.date_format = as_strftime(spelled) if (spelled := given.get("date_format")) is not None else None
        self.rating_scale, self.restore = given.get("rating_scale"), bool(given.get("restore"))
        self.keep = [keep] if isinstance(keep := given.get("keep") or (), str) else list(keep)
        texts = {name: given.get(name) for name in ("product", "source", "category", "scraped")}
        self.constants = {name: str(value).strip() for name, value in texts.items() if value is not None}
        for name in (name for name, value in self.constants.items() if not value):
            raise ReviewdbError(f"--{name} is empty. Give it a value.")
        self.product = self.constants.pop("product", None)
        if self.rating_scale is not None and not (math.isfinite(self.rating_scale) and self.rating_scale > 0):
            raise ReviewdbError(f"--rating-scale {self.rating_scale:g} is not a scale. Give its top value, such as 10.")
        self.layouts = database.setting("own_layouts", {})
        self.layouts |= read_layouts(Path(path).expanduser()) if (path := given.get("layouts")) else {}
        self._database, self._encoding = database, given.get("encoding")
        self._remembered: list[dict[str, Any]] = database.setting("input_layouts", [])
        self._readings: dict[str, dict[str, Any]] = database.setting("input_readings", {})
        self._unmatched = {column for column in (*self.columns.values(), *self.keep) if column}
        self._found_in_products: set[str] = set()
        self._seen: dict[str, None] = {}

    def target(self, kind: Kind) -> Target:
        """With every mapping that might apply to a file whose columns are not known yet."""
        earlier = [each["mapped"] for each in self._remembered if each["kind"] == kind]
        own = [
            {field: each[field]}
            for each in self.layouts.values()
            for field in FIELDS[kind]
            if isinstance(each.get(field), str)
        ]
        return Target(kind, [*own, *earlier, self._given(kind)], self._encoding)

    def choices(self, kind: Kind, names: Sequence[str]) -> Choices:
        """The options given now, over those remembered. The result is remembered in turn."""
        self._seen.update(dict.fromkeys(names))
        keys = sorted({key(name) for name in names if not name.startswith("(column ")})
        last = self._most_like(kind, keys, names)
        is_same = last.get("names") == keys
        given = self._resolved(self._given(kind), names)
        if kind == "products":
            self._found_in_products |= given.keys() - {"product_id"}
        earlier = self._resolved(last.get("mapped", {}), names)
        mapped = {field: each for field, each in earlier.items() if not each or each not in given.values()} | given
        wanted = [*last.get("keep", []), *self.keep] if kind == "reviews" else []
        keep = list(dict.fromkeys(self._resolved({column: column for column in wanted if column}, names).values()))
        now = {"date_format": self.date_format, "rating_scale": self.rating_scale, "product": self.product}
        now = {option: value for option, value in now.items() if value and kind == "reviews"}
        if now or mapped or keep:
            self._remembered = [each for each in self._remembered if (each["kind"], each["names"]) != (kind, keys)]
            shape = {"kind": kind, "names": keys, "mapped": mapped, "keep": keep}
            self._remembered.append((last if is_same else {}) | now | shape)
        reading = self._readings.setdefault(hashlib.sha256(repr((kind, keys)).encode()).hexdigest()[:16], {})
        date_format = last.get("date_format") if is_same else None
        return Choices(mapped, keep, date_format, last.get("rating_scale"), last.get("product"), is_same, reading)

    def check_all_matched(self) -> None:
        for column in sorted(self._unmatched):
            option = "--keep" if column in self.keep else "--map"
            raise ReviewdbError(f"There is no column {column!r} for {option} among {listed(list(self._seen))}.")

    def save(self) -> None:
        self._database.remember("input_layouts", self._remembered)
        self._database.remember("input_readings", self._readings)
        self._database.remember("own_layouts", self.layouts)

    def _most_like(self, kind: Kind, keys: list[str], names: Sequence[str]) -> dict[str, Any]:
        def likeness(each: dict[str, Any]) -> float:
            fits = each["kind"] == kind and all(find_column(name, names) for name in each["mapped"].values() if name)
            return fits * len({*keys} & {*each["names"]}) / len({*keys, *each["names"]})

        best = max(reversed(self._remembered), key=likeness, default=None)
        return best if best and likeness(best) >= _SIMILAR else {}

    def _resolved(self, mapping: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
        found = {field: column and find_column(column, names) for field, column in mapping.items()}
        self._unmatched -= {mapping[field] for field, column in found.items() if column}
        return {field: column for field, column in found.items() if column is not None}

    def _given(self, kind: Kind) -> dict[str, str]:
        plain = {field: column for field, column in self.columns.items() if not field.startswith("products.")}
        if kind == "reviews":
            # `name=Title`, once the products file has used it, must not take the reviews' titles too.
            elsewhere = self._found_in_products | {"aliases", "group"}
            return {field: column for field, column in plain.items() if field not in elsewhere}
        own = {field.removeprefix("products."): column for field, column in self.columns.items() if field not in plain}
        return {field: column for field, column in plain.items() if field in FIELDS["products"]} | own


def _field(name: str) -> str:
    prefix = "products." if name.lower().startswith("products.") else ""
    field = "_".join(words(name[len(prefix) :]))
    field = {"product": "product_id", "product_name": "name"}.get(field, field)
    if field in FIELDS["products"] or (not prefix and (field in FIELDS["reviews"] or field.startswith("rating_"))):
        return prefix + field
    fields = ", ".join({**FIELDS["reviews"], "rating_<feature>": None, **FIELDS["products"]})
    raise ReviewdbError(f"--map has no field {name!r}. Write --map FIELD=COLUMN, with one of {fields}.")
