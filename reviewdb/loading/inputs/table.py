"""What every reader returns, batches of rows whose values are all text, and the limits on what is read."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.names import Target

# Two columns that each batch has beside the input's own.
LINE = "\0line"
PROBLEM = "\0problem"

MEGABYTE = 2**20
BATCH_ROWS = 25_000
BATCH_CHARACTERS = 16 * MEGABYTE
HEADER_SEARCH_ROWS = 50
MOST_COLUMNS = 2_000
# Reviews compress about fourfold, and far more where each row repeats its product's details.
MOST_EXPANSION = 300


@dataclass(frozen=True)
class Table:
    """A file, a sheet or a frame. It has at least one batch, which may have no rows."""

    name: str
    batches: Iterator[pl.DataFrame]
    path: Path | None = None
    sheet: str | None = None
    """Set where several sheets of one workbook are loaded."""

    @property
    def place(self) -> str:
        """Stands for a file's path, which a warehouse that is passed on should not reveal."""
        whole = os.fsencode(f"{self.path.resolve()} {self.sheet}") if self.path else b""
        return hashlib.sha256(whole).hexdigest()[:16] if whole else ""


def input_columns(batch: pl.DataFrame) -> list[str]:
    return [column for column in batch.columns if column not in (LINE, PROBLEM)]


def own_columns(batch: pl.DataFrame) -> list[str]:
    """Without those of the records that the rows lie in."""
    depth = max(column.count("[].") for column in batch.columns)
    return [column for column in input_columns(batch) if column.count("[].") == depth]


def find_header(rows: Sequence[Sequence[str | None]], target: Target) -> int:
    """The index of the row that names the columns: the first with most known names, passing over titles."""
    filled = [sum(bool(cell and cell.strip()) for cell in cells) for cells in rows]
    usual = sorted(filled)[len(filled) // 2]
    wide = [index for index, count in enumerate(filled) if 2 * count > usual] or [0]
    best = max(wide, key=lambda index: target.header_score(rows[index]))
    # One known name further down is more likely a review that says "Comment" than a header.
    return best if target.header_score(rows[best]) > 1 or filled[best] > filled[wide[0]] else wide[0]


def column_names(file: str, header: Sequence[str | None]) -> list[str]:
    """The header's cells, made distinct."""
    if len(header) > MOST_COLUMNS:
        raise ReviewdbError(f"{file} has more than {MOST_COLUMNS:,} columns. Export only the reviews' own columns.")
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = (cell or "").replace("\0", "").strip() or f"(column {position})"
        names[f"{name} ({position})" if name in names else name] = None
    return list(names)


def check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > MOST_EXPANSION * packed + 16 * MEGABYTE:
        raise ReviewdbError(f"{path} unpacks to over {MOST_EXPANSION} times its size. If that is right, unpack it.")
