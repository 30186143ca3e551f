"""Reads CSV and its kin. A damaged row is set aside alone, and never takes its neighbours with it."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Vocabulary
from reviewdb.loading.inputs.table import HEADER_SEARCH_ROWS, chunks, column_names, find_header, peek, with_origins

# A file with one column shows no separator. The first is taken then, since it is the least likely to cut a review.
_SEPARATORS = "\t,;|"
_WELL_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


class _Row(NamedTuple):
    line: int
    cells: list[str]
    problem: str | None = None


class _Header(NamedTuple):
    separator: str
    last_line: int
    cells: list[str]


class _Lines:
    """Lines for `csv.reader`. Those of the current row are remembered, so that they can be read again."""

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

    def keep_only_first(self) -> str:
        self._again.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0].rstrip("\n")


def read_delimited(file: str, lines: Iterator[str], vocabulary: Vocabulary) -> Iterator[pl.DataFrame]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    head, lines = peek(lines, HEADER_SEARCH_ROWS)
    headers = [_header(head, separator, vocabulary) for separator in _SEPARATORS]
    separator, last_line, cells = max(headers, key=lambda each: (vocabulary.header_score(each.cells), len(each.cells)))
    if not cells:
        raise ReviewdbError(f"{file} has no header. Its first row should name the columns.")
    names = column_names(file, cells + [""] * _unnamed_columns(head[last_line:], separator, len(cells)))
    rows = _rows(file, _Lines(islice(lines, last_line, None)), separator, len(names), last_line + 1)
    blank = [None] * len(names)
    for chunk in chunks(rows, lambda row: sum(map(len, row.cells)) + 8 * len(names)):
        columns = list(zip(*(row.cells or blank for row in chunk), strict=True)) or [()] * len(names)
        frame = pl.DataFrame([pl.Series(name, column, pl.String) for name, column in zip(names, columns, strict=True)])
        yield with_origins(frame, [row.line for row in chunk], [row.problem for row in chunk])


def _header(head: list[str], separator: str, vocabulary: Vocabulary) -> _Header:
    reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
    rows = [_Header(separator, reader.line_num, cells) for cells in reader if any(map(str.strip, cells))]
    return rows[find_header([row.cells for row in rows], vocabulary)] if rows else _Header(separator, 0, [])


def _unnamed_columns(lines: list[str], separator: str, width: int) -> int:
    """How many empty cells most rows have past the header's end, as when each ends with a separator."""
    rows = [cells for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(cells)]
    extras = Counter(len(cells) - width if not any(cells[width:]) else 0 for cells in rows)
    return max(0, extras.most_common(1)[0][0]) if len(rows) > 1 else 0


def _rows(file: str, lines: _Lines, separator: str, width: int, line: int) -> Iterator[_Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            _refuse_endless_field(file, line, lines.taken, separator)
            cells = _mended(lines.keep_only_first(), separator, width)
            problem = "a quote is not closed, or one inside a quoted field is not doubled"
            yield _Row(line, cells, None if cells else problem)
        else:
            if cells is None:
                return
            if _quotes_hid_separators(lines.taken, cells, separator, width):
                cells = _mended(lines.keep_only_first(), separator, width) or cells
            if any(map(str.strip, cells)):
                yield _Row(line, cells) if len(cells) == width else _Row(line, [], _miscount(len(cells), width))
        line += len(lines.taken)


def _refuse_endless_field(file: str, line: int, taken: list[str], separator: str) -> None:
    """After a stray quote come more rows. Anything else that fills a whole row's limit is one huge field."""
    if sum(map(len, taken)) >= limits.ROW_CHARACTERS and not all(separator in each for each in taken[1:3]):
        most = limits.ROW_CHARACTERS // limits.MEGABYTE
        raise ReviewdbError(f"{file}, line {line}: a quoted field runs on for over {most} MB. Shorten or close it.")


def _quotes_hid_separators(taken: list[str], cells: list[str], separator: str, width: int) -> bool:
    """Whether a stray quote joined whole rows or fields. Prose has commas, so only tabs can show it by themselves."""
    if len(taken) == 1:
        return separator == "\t" and len(cells) < width == taken[0].count(separator) + 1
    if width == 1 or (separator != "\t" and len(cells) == width):
        return False
    return all(each.count(separator) >= width - 1 for each in taken if each.strip())


def _mended(line: str, separator: str, width: int) -> list[str]:
    """The cells of a line that is not valid CSV, if some reading of its quotes gives the right number."""
    escaped = re.escape(separator)
    # A field is quoted if a quote starts it and another comes just before a separator, whatever lies between.
    field = re.compile(rf'{escaped}(?: *"(.*?)(?<!\\)" *(?={escaped}|$)|([^{escaped}]*))')
    loose = [
        match[2] if match[1] is None else match[1].replace('\\"', '"').replace('""', '"')
        for match in islice(field.finditer(separator + line), width + 1)
    ]
    literal = [
        cell[1:-1].replace('""', '"') if _WELL_QUOTED.fullmatch(cell) else cell for cell in line.split(separator, width)
    ]
    # Tab-separated files are often written with no quoting at all.
    readings = (literal, loose) if separator == "\t" else (loose, literal)
    return next((cells for cells in readings if len(cells) == width), [])


def _miscount(found: int, width: int) -> str:
    hint = "; a field that holds the separator needs quotes" if found > width else ""
    return f"{found} field{'s' * (found != 1)} where the header has {width}{hint}"
