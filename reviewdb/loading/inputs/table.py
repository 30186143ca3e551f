"""What every reader returns: batches of rows whose values are all text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Vocabulary

# Two columns that each batch has beside the input's own.
LINE = "\0line"
PROBLEM = "\0problem"

HEADER_SEARCH_ROWS = 50

T = TypeVar("T")


@dataclass(frozen=True)
class Table:
    """A file, a sheet or a frame. It has at least one batch, which may have no rows."""

    name: str
    batches: Iterator[pl.DataFrame]
    path: Path | None = None
    sheet: str | None = None
    """Set where several sheets of one workbook are loaded."""


def input_columns(batch: pl.DataFrame) -> list[str]:
    return [column for column in batch.columns if column not in (LINE, PROBLEM)]


def find_header(rows: Sequence[Sequence[str | None]], vocabulary: Vocabulary) -> int:
    """The index of the row that names the columns: the first with most known names, passing over titles."""
    score = vocabulary.header_score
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


def split(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Parts of a frame within a batch's limits. There is always at least one."""
    if frame.is_empty():
        yield frame
    for part in frame.iter_slices(limits.BATCH_ROWS):
        sizes = part.select(pl.sum_horizontal(pl.col(pl.String).str.len_bytes().cast(pl.Int64))).to_series()
        start = 0
        for rows in (sizes.cum_sum() // limits.BATCH_CHARACTERS).rle().struct.field("len"):
            yield part.slice(start, rows)
            start += rows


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
