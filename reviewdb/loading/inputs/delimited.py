"""Reads CSV and its kin. A damaged line is set aside alone, and never takes its neighbours with it."""

import csv
from collections.abc import Iterator
from itertools import chain

import polars as pl

from reviewdb.loading.inputs.names import Target
from reviewdb.loading.inputs.table import HEADER_SEARCH_ROWS, LINE, MEGABYTE, PROBLEM, column_names, find_header

LONGEST_ROW = 16 * MEGABYTE
# A file with one column shows no separator. The first is taken then, since it is the least likely to cut a review.
_SEPARATORS = "\t,;|"
_BAD_QUOTE = "a quote is not closed, or one inside a quoted field is not doubled"


def read_delimited(file: str, blocks: Iterator[list[str]], target: Target) -> Iterator[pl.DataFrame]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    lines = next(blocks)
    headers = [_header(lines[:HEADER_SEARCH_ROWS], separator, target) for separator in _SEPARATORS]
    _, _, separator, done, header = max(headers, key=lambda each: each[:2])
    names = column_names(file, header)
    schema = dict.fromkeys(names, pl.String) | {LINE: pl.Int64, PROBLEM: pl.String}
    lines = lines[done:]
    for following in chain(blocks, [[]]):
        rows, used = _rows(lines, separator, len(names), done + 1, is_last=not following)
        yield pl.DataFrame(rows, schema, orient="row")
        lines, done = lines[used:] + following, done + used


def _header(lines: list[str], separator: str, target: Target) -> tuple[int, int, str, int, list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = [(reader.line_num, cells) for cells in reader if any(map(str.strip, cells))] or [(0, [])]
    last_line, cells = rows[find_header([cells for _, cells in rows], target)]
    return target.header_score(cells), len(cells), separator, last_line, cells


def _rows(lines: list[str], separator: str, width: int, first: int, *, is_last: bool) -> tuple[list[list], int]:
    """The rows, each ending in its line and its problem, and how many lines they took."""
    rows: list[list] = []
    start = 0
    while start < len(lines):
        offset = start
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                end = offset + reader.line_num
                if end - start > 1 and _are_whole_rows(lines[start:end], separator, width):
                    raise csv.Error
                if len(cells) == width and (cells[0].strip() or any(map(str.strip, cells))):
                    rows.append([*cells, first + start, None])
                elif any(map(str.strip, cells)):
                    rows.append(_misfit(cells, lines[start], separator, width, first + start))
                start = end
        except csv.Error:
            if offset + reader.line_num == len(lines) and not is_last and start:
                break
            rows.append(_misfit([], lines[start], separator, width, first + start))
            start += 1
    return rows, start


def _are_whole_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether two stray quotes joined lines that each have all their fields. Prose has commas, but not so evenly."""
    counts = [line.count(separator) for line in lines if not line.isspace()]
    is_telling = separator == "\t" or len(counts) > 3 or width > 3
    return width > 1 and is_telling and min(counts) >= width - 1 and 2 * counts.count(width - 1) > len(counts)


def _misfit(cells: list[str], line: str, separator: str, width: int, number: int) -> list:
    if len(cells) > width and not any(map(str.strip, cells[width:])):
        return [*cells[:width], number, None]
    # Tab-separated files are often written with no quoting at all.
    if separator == "\t" and line.count("\t") == width - 1:
        return [*line.rstrip("\n").split("\t"), number, None]
    hint = "; a field that holds the separator needs quotes" * (len(cells) > width)
    problem = f"{len(cells)} field{'s' * (len(cells) != 1)} where the header has {width}{hint}"
    return [*[None] * width, number, problem if cells else _BAD_QUOTE]
