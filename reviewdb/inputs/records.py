"""Turns nested records into rows. A key inside another is `outer.inner`, and one inside a list is `outer[].inner`."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.inputs import limits
from reviewdb.inputs.column_names import words
from reviewdb.inputs.table import check_width, chunks, with_origins

# Whether a record with these keys is what we came for: a review, or a product.
IsWanted = Callable[[tuple[str, ...]], bool]


class Record(NamedTuple):
    """`line` is None where the format has no lines, and rows are counted instead."""

    line: int | None
    value: Any
    problem: str | None = None


class _Row(NamedTuple):
    line: int
    values: dict[str, str | None]
    problem: str | None = None


def too_deep(file: str) -> ReviewdbError:
    return ReviewdbError(f"{file} is nested over {limits.JSON_DEPTH} levels deep. Export the reviews as flat records.")


def batches_of_records(file: str, records: Iterable[Record], is_wanted: IsWanted) -> Iterator[pl.DataFrame]:
    names: dict[str, None] = {}
    for chunk in chunks(_rows(file, records, is_wanted), lambda row: sum(map(len, filter(None, row.values.values())))):
        for keys in dict.fromkeys(tuple(row.values) for row in chunk):
            names.update(dict.fromkeys(keys))
        check_width(file, len(names))
        frame = pl.DataFrame([_series(name, [row.values.get(name) for row in chunk]) for name in names])
        yield with_origins(frame, [row.line for row in chunk], [row.problem for row in chunk])


def _series(name: str, values: list[str | None]) -> pl.Series:
    try:
        return pl.Series(name, values, pl.String)
    except UnicodeEncodeError:
        # JSON can spell half of an emoji, as scrapers do when they cut a text short.
        whole = [value and value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for value in values]
        return pl.Series(name, whole, pl.String)


def _rows(file: str, records: Iterable[Record], is_wanted: IsWanted) -> Iterator[_Row]:
    count = 0
    for line, value, problem in records:
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                count += 1
                yield _Row(line or count, {}, problem or "not a record with named fields")
                continue
            for values in _unnested(file, item, "", 1, is_wanted):
                count += 1
                yield _Row(line or count, values)


def _unnested(
    file: str, record: dict[str, Any], prefix: str, depth: int, is_wanted: IsWanted
) -> Iterator[dict[str, str | None]]:
    """One row for the record, or one for each review that it holds, with the record's own values beside each."""
    values: dict[str, str | None] = {}
    lists: dict[str, list[dict[str, Any]]] = {}
    _flatten(file, record, "", depth, values, lists)
    inner = _inner_list(values, lists, is_wanted) if lists else None
    if prefix:
        values = {prefix + key: value for key, value in values.items()}
    if inner is None:
        yield values
        return
    for item in lists[inner]:
        for row in _unnested(file, item, f"{prefix}{inner}[].", depth + 2, is_wanted):
            yield values | row


def _inner_list(values: dict[str, Any], lists: dict[str, list[dict[str, Any]]], is_wanted: IsWanted) -> str | None:
    """The list that holds the rows, if any. A review's own replies or photos are not rows."""
    is_row = is_wanted(tuple(values))
    for key in sorted(lists, key=lambda key: words(key)[-1:] != ("reviews",)):
        if words(key)[-1:] == ("reviews",) and not is_wanted(("name",)):
            if not is_row or _holds_rows(lists[key], is_wanted):
                return key
        elif not is_row and _holds_rows(lists[key], is_wanted):
            return key
    return None


def _holds_rows(value: Any, is_wanted: IsWanted, depth: int = 0) -> bool:
    if depth > limits.JSON_DEPTH:
        return False
    if isinstance(value, dict):
        return is_wanted(tuple(value)) or any(_holds_rows(each, is_wanted, depth + 1) for each in value.values())
    return isinstance(value, list) and any(_holds_rows(each, is_wanted, depth + 1) for each in value)


def _flatten(
    file: str, record: dict[str, Any], prefix: str, depth: int, values: dict[str, Any], lists: dict[str, Any]
) -> None:
    if depth > limits.JSON_DEPTH:
        raise too_deep(file)
    for key, value in record.items():
        if value is None or isinstance(value, str):
            values[prefix + key] = value
        elif isinstance(value, dict):
            _flatten(file, value, f"{prefix}{key}.", depth + 1, values, lists)
        elif not isinstance(value, list):
            values[prefix + key] = str(value).lower() if isinstance(value, bool) else str(value)
        elif records := [item for item in value if isinstance(item, dict)]:
            lists[prefix + key] = records
        elif value:
            values[prefix + key] = json.dumps(value, ensure_ascii=False, default=str)
        else:
            values[prefix + key] = None
            lists[prefix + key] = []
