"""Reads CSV and its kin. A damaged row is set aside alone, and never takes its neighbours with it."""

import csv
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.inputs import limits
from reviewdb.inputs.table import HEADER_SEARCH_ROWS, HeaderScore, Row, batches_of_rows, column_names, find_header, peek

_SEPARATORS = ",\t;|"
# How a line that is not valid CSV may have been meant: quotes escaped by backslashes, or no quoting at all.
_OTHER_DIALECTS: list[dict[str, Any]] = [{"escapechar": "\\", "doublequote": False}, {"quoting": csv.QUOTE_NONE}]


class _Lines:
    """Lines for `csv.reader`, which remembers those of the current row so that they can be read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._again: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self.taken.append(line)
        return line

    def keep_only_first(self) -> None:
        self._again.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]


def read_delimited(file: str, lines: Iterator[str], score: HeaderScore) -> Iterator[pl.DataFrame]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    head, lines = peek(lines, HEADER_SEARCH_ROWS)
    separator, header_line, header = max(
        (_layout(head, each, score) for each in _SEPARATORS), key=lambda layout: (score(layout[2]), len(layout[2]))
    )
    if not any(cell.strip() for cell in header):
        raise ReviewdbError(f"{file} has no header. Its first row should name the columns.")
    header += [""] * _unnamed_columns(head[header_line:], separator, len(header))
    rows = _rows(islice(lines, header_line, None), separator, len(header), header_line + 1)
    return batches_of_rows(column_names(file, header), rows)


def _layout(head: list[str], separator: str, score: HeaderScore) -> tuple[str, int, list[str]]:
    """Given this separator: the line on which the header ends, and its cells."""
    reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
    rows = [(reader.line_num, cells) for cells in reader if any(cell.strip() for cell in cells)] or [(0, [])]
    return separator, *rows[find_header([cells for _, cells in rows], score)]


def _unnamed_columns(lines: list[str], separator: str, width: int) -> int:
    """How many empty cells most rows have past the header's end, as when each ends with a separator."""
    rows = [cells for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(cells)]
    if not rows or any(cell.strip() for cells in rows[:3] for cell in cells[width:]):
        return 0
    return max(0, Counter(map(len, rows)).most_common(1)[0][0] - width)


def _rows(source: Iterator[str], separator: str, width: int, line: int) -> Iterator[Row]:
    lines = _Lines(source)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            yield _mended(lines, separator, width, line)
        else:
            if cells is None:
                return
            if len(lines.taken) > 1 and _swallowed_rows(lines.taken, cells, separator, width):
                yield _mended(lines, separator, width, line)
            elif any(map(str.strip, cells)):
                yield Row(line, cells, None if len(cells) == width else _miscount(len(cells), width))
        line += len(lines.taken)


def _swallowed_rows(taken: list[str], cells: list[str], separator: str, width: int) -> bool:
    """Whether a stray quote, and not a line break in a review, joined these lines. Prose has commas, but few tabs."""
    if separator != "\t" and len(cells) == width:
        return False
    return all(each.count(separator) >= width - 1 for each in taken if each.strip()) and width > 1


def _mended(lines: _Lines, separator: str, width: int, line: int) -> Row:
    lines.keep_only_first()
    for dialect in _OTHER_DIALECTS:
        if "escapechar" in dialect and '\\"' not in lines.taken[0]:
            continue
        try:
            cells = next(csv.reader(lines.taken, delimiter=separator, skipinitialspace=True, strict=True, **dialect))
        except csv.Error:
            continue
        if len(cells) == width:
            return Row(line, cells)
    return Row(line, (), "a quote is not closed, or one inside a quoted field is not doubled")


def _miscount(found: int, width: int) -> str:
    hint = "; a field that holds the separator needs quotes" if found > width else ""
    return f"{found} field{'s' * (found != 1)} where the header has {width}{hint}"
