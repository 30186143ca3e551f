"""Turns nested records into rows. A key inside another is `outer.inner`, and one inside a list is `outer[].inner`."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Vocabulary, inner_key
from reviewdb.loading.inputs.table import check_width, chunks, with_origins

Values = dict[str, str | None]

# Where several lists of reviews lie side by side, the column that says which list a review came from.
_LIST_NAME = "product or list"
_DIGIT = re.compile(r"\d")


class Record(NamedTuple):
    """`line` is None where lines would not tell rows apart, and rows are counted instead."""

    line: int | None
    value: Any
    problem: str | None = None


class _Row(NamedTuple):
    line: int
    values: Values
    problem: str | None = None


def too_deep(file: str) -> ReviewdbError:
    return ReviewdbError(f"{file} is nested over {limits.JSON_DEPTH} levels deep. Export the reviews as flat records.")


def batches_of_records(file: str, records: Iterable[Record], vocabulary: Vocabulary) -> Iterator[pl.DataFrame]:
    """Each batch has the columns of those before it, and any new ones."""
    names: dict[str, None] = {}
    rows = _Unnester(file, vocabulary).rows(records)
    for chunk in chunks(rows, lambda row: sum(map(len, filter(None, row.values.values())))):
        for keys in dict.fromkeys(tuple(row.values) for row in chunk):
            names.update(dict.fromkeys(keys))
        check_width(file, len(names))
        frame = pl.DataFrame([_series(name, [row.values.get(name) for row in chunk]) for name in names])
        yield with_origins(frame, [row.line for row in chunk], [row.problem for row in chunk])


def _series(name: str, values: list[str | None]) -> pl.Series:
    try:
        return pl.Series(name, values, pl.String)
    except (UnicodeEncodeError, TypeError):
        # JSON can spell half of an emoji, as scrapers do when they cut a text short.
        whole = [value and value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for value in values]
        return pl.Series(name, whole, pl.String)


class _Unnester:
    def __init__(self, file: str, vocabulary: Vocabulary) -> None:
        self._file, self._vocabulary = file, vocabulary

    def rows(self, records: Iterable[Record]) -> Iterator[_Row]:
        count = 0
        for line, value, problem in records:
            for item in self._items(value):
                if not isinstance(item, dict):
                    count += 1
                    yield _Row(line or count, {}, problem or "not a record with named fields")
                    continue
                for values in self._unnested(item, "", 1):
                    count += 1
                    yield _Row(line or count, values)

    def _items(self, value: Any) -> list[Any]:
        """The records of a list, of a table stored by columns, or of an object keyed by ids."""
        if not isinstance(value, dict):
            return value if isinstance(value, list) else [value]
        parts = list(value.values())
        if not parts or not all(isinstance(part, dict | list) for part in parts):
            return [value]
        if isinstance(value.get("columns"), list) and all(isinstance(row, list) for row in value.get("data", [0])):
            return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
        columns = [part if isinstance(part, dict) else dict(enumerate(part)) for part in parts]
        is_table = all(column.keys() == columns[0].keys() for column in columns)
        if is_table and self._vocabulary.is_row(value) and _are_ids(columns[0]):
            return [{name: column[row] for name, column in zip(value, columns, strict=True)} for row in columns[0]]
        return _keyed_records(value) or [value]

    def _unnested(self, record: dict[str, Any], prefix: str, depth: int) -> Iterator[Values]:
        """One row for the record, or one for each review that it holds, with the record's own values beside each."""
        values: Values = {}
        lists: dict[str, list[Any]] = {}
        self._flatten(record, "", depth, values, lists)
        inner = self._lists_of_rows(values, lists) if lists else []
        if prefix or inner:
            values = {prefix + key: value for key, value in values.items() if key not in inner}
        if not inner:
            yield values
        for name in inner:
            label = name if len(inner) == 1 else self._vocabulary.kind
            outer = values if len(inner) == 1 else values | {_LIST_NAME: name}
            for item in lists[name]:
                fields = item if isinstance(item, dict) else {"text": item}
                for row in self._unnested(fields, f"{prefix}{label}[].", depth + 2):
                    yield outer | row

    def _lists_of_rows(self, values: Values, lists: dict[str, list[Any]]) -> list[str]:
        """A review's replies are not rows, nor are a product's variants."""
        named = [name for name in lists if inner_key(name) == self._vocabulary.kind]
        if self._vocabulary.is_row(values):
            return [name for name in named if self._holds_rows(lists[name])]
        return named or [name for name, items in lists.items() if self._holds_rows(items)]

    def _holds_rows(self, value: Any) -> bool:
        if isinstance(value, dict):
            return self._vocabulary.is_row(value) or any(map(self._holds_rows, value.values()))
        return isinstance(value, list) and any(map(self._holds_rows, value))

    def _flatten(self, record: dict[str, Any], prefix: str, depth: int, values: Values, lists: dict[str, Any]) -> None:
        if depth > limits.JSON_DEPTH:
            raise too_deep(self._file)
        for key, value in record.items():
            name = prefix + key
            if value is None or isinstance(value, str):
                values[name] = value
            elif isinstance(value, dict):
                if records := _keyed_records(value):
                    lists[name] = records
                else:
                    self._flatten(value, name + ".", depth + 1, values, lists)
            elif isinstance(value, list):
                lists[name] = value
                if not any(isinstance(item, dict) for item in value):
                    values[name] = json.dumps(value, ensure_ascii=False, default=str) if value else None
            else:
                values[name] = str(value).lower() if isinstance(value, bool) else str(value)


def _are_ids(keys: Iterable[Any]) -> bool:
    return all(_DIGIT.search(str(key)) for key in keys)


def _keyed_records(value: dict[str, Any]) -> list[dict[str, Any]]:
    if not all(isinstance(part, dict) for part in value.values()) or not _are_ids(value):
        return []
    return [{"id": key} | part for key, part in value.items()]
