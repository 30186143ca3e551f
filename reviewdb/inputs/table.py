"""What every reader returns: batches of rows whose values are all text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.inputs import limits

# Two columns that each batch has beside the input's own.
LINE = "\0line"
PROBLEM = "\0problem"

HEADER_SEARCH_ROWS = 50

T = TypeVar("T")

# How many of a row's cells are names of columns that we know.
HeaderScore = Callable[[Sequence[str | None]], int]


@dataclass(frozen=True)
class Table:
    """A file, a sheet or a frame. It has at least one batch, which may have no rows."""

    name: str
    batches: Iterator[pl.DataFrame]
    path: Path | None = None
    sheet: str | None = None


class Row(NamedTuple):
    line: int
    cells: Sequence[str | None]
    problem: str | None = None


def input_columns(batch: pl.DataFrame) -> list[str]:
    return [column for column in batch.columns if column not in (LINE, PROBLEM)]


def find_header(rows: Sequence[Sequence[str | None]], score: HeaderScore) -> int:
    """The index of the row that names the columns: the first with most known names, passing over titles."""
    filled = [sum(bool(cell and cell.strip()) for cell in cells) for cells in rows]
    usual = sorted(filled)[len(filled) // 2]
    wide = [index for index, count in enumerate(filled) if 2 * count > usual] or [0]
    best = max(wide, key=lambda index: score(rows[index]))
    # One known name further down is more likely a review that says "Comment" than a header.
    return best if score(rows[best]) > 1 or filled[best] > filled[wide[0]] else wide[0]


def column_names(file: str, header: Sequence[str | None]) -> list[str]:
    """The header's cells, made distinct."""
    check_width(file, len(header))
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = (cell or "").replace("\0", "").strip() or f"(column {position})"
        names[f"{name} ({position})" if name in names else name] = None
    return list(names)


def check_width(file: str, columns: int) -> None:
    if columns > limits.COLUMNS:
        raise ReviewdbError(f"{file} has more than {limits.COLUMNS:,} columns. Export only the reviews' own columns.")


def batches_of_rows(names: list[str], rows: Iterable[Row]) -> Iterator[pl.DataFrame]:
    """Frames of rows that each have a cell for every name, or else a problem."""
    blank = [None] * len(names)
    for chunk in chunks(rows, lambda row: sum(map(len, filter(None, row.cells)))):
        columns = (
            zip(*(blank if row.problem else row.cells for row in chunk), strict=True) if chunk else [()] * len(names)
        )
        frame = pl.DataFrame([pl.Series(name, cells, pl.String) for name, cells in zip(names, columns, strict=True)])
        yield with_origins(frame, [row.line for row in chunk], [row.problem for row in chunk])


def with_origins(frame: pl.DataFrame, lines: Sequence[int], problems: Sequence[str | None]) -> pl.DataFrame:
    origins = [pl.Series(LINE, lines, pl.Int64), pl.Series(PROBLEM, problems, pl.String)]
    return pl.DataFrame([*frame.get_columns(), *origins])


def chunks(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Lists of items within a batch's limits. There is always at least one."""
    chunk: list[T] = []
    characters = 0
    for item in items:
        if len(chunk) >= limits.BATCH_ROWS or characters >= limits.BATCH_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
        chunk.append(item)
        characters += size(item)
    yield chunk


def peek(items: Iterator[T], count: int) -> tuple[list[T], Iterator[T]]:
    """The first items, and an iterator that still has them."""
    head = list(islice(items, count))
    return head, chain(head, items)
