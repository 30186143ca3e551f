"""Known layouts of exports: those in data/layouts.toml, and the user's own."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import DATA, FIELDS, Kind, key
from reviewdb.loading.inputs.table import own_columns

_SETTINGS = {"has", "kind", "extract", "rating_scale", "date_format", "site", "among_other_files"}
_OWN = {"text", "title", "rating", "date"}


@dataclass(frozen=True)
class Layout:
    """An entry, as it fits one table."""

    name: str = ""
    entry: Mapping[str, Any] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    """Each field's column, where "" means none."""

    def patterns(self, name: str, column: str) -> list[str]:
        """The patterns that take a field's value out of a cell, unless the user chose another column."""
        return _as_list(self.entry.get("extract", {}).get(name, [])) if self.columns.get(name) == column else []


def read_layouts(path: Path) -> dict[str, dict[str, Any]]:
    try:
        entries = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        for name, entry in entries.items():
            if not isinstance(entry, dict) or not entry.get("has"):
                raise ValueError(f"the entry {name!r} needs `has`, a list of the columns to know it by")
            for setting in entry.keys() - _SETTINGS - FIELDS[entry.get("kind", "reviews")].keys():
                if not setting.startswith("rating_"):
                    raise ValueError(f"the entry {name!r} has the unknown key {setting!r}")
            for patterns in entry.get("extract", {}).values():
                pl.select(pl.lit("").str.contains("|".join(_as_list(patterns))))
    except (OSError, ValueError, KeyError, TypeError, AttributeError, pl.exceptions.PolarsError) as error:
        cause = str(error).splitlines()[0]
        raise ReviewdbError(f"{path} is not a file of layouts: {cause}. See docs/input.md for the format.") from None
    return entries


@cache
def _built_in() -> dict[str, dict[str, Any]]:
    return read_layouts(DATA / "layouts.toml")


def recognise_layout(kind: Kind, batch: pl.DataFrame, own: Mapping[str, dict[str, Any]]) -> Layout:
    """The user's entry that has most of these columns, or else the built-in one, or else an empty layout."""
    by_depth = sorted(batch.columns, key=lambda column: column.count("[]."))
    found = {key(column.rpartition("[].")[2]): column for column in by_depth}

    def shared(entry: dict[str, Any]) -> int:
        choices = entry["has"] if isinstance(entry["has"][0], list) else [_as_list(entry["has"])]
        fitting = [len(names) for names in choices if all(key(name) in found for name in names)]
        return max(fitting, default=0) * (entry.get("kind", "reviews") == kind)

    def choose(name: str, wanted: Sequence[str]) -> str | None:
        columns = [found[key(each)] for each in wanted if each and key(each) in found]
        # Around a list of reviews, a description, a title, a rating or a date is the product's.
        columns = [each for each in columns if name not in _OWN or each in own_columns(batch)]
        # Of several, the first that every row fills: an export may leave a location or a SKU empty.
        filled = [each for each in columns if (batch[each].fill_null("") != "").mean() > 0.9 * bool(batch.height)]  # type: ignore[operator]
        return next(iter(filled or columns), "" if wanted == [""] else None)

    for entries in (own, _built_in()):
        name = max(entries, key=lambda each: shared(entries[each]), default="")
        if name and shared(entries[name]):
            chosen = {each: choose(each, _as_list(v)) for each, v in entries[name].items() if each not in _SETTINGS}
            return Layout(name, entries[name], {each: column for each, column in chosen.items() if column is not None})
    return Layout()


def _as_list(value: Any) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list) else [str(value)]
