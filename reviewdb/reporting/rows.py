"""Query results as rows that templates read by attribute."""

from collections import defaultdict, namedtuple
from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from typing import Any

import polars as pl

Row = Any


def rows_of(frame: pl.DataFrame) -> list[Row]:
    return list(map(_row_type(tuple(frame.columns))._make, frame.rows()))


def grouped(rows: Iterable[Row], *columns: str) -> defaultdict[Any, list[Row]]:
    """Rows by one column, or by a tuple of several, in their order. A key with no rows gives an empty list."""
    key, groups = attrgetter(*columns), defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


@cache
def _row_type(columns: tuple[str, ...]) -> Any:
    return namedtuple("Row", columns)
