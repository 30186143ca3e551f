"""Reads the sheets of a spreadsheet that hold reviews or products, and passes over its notes."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import table
from reviewdb.loading.inputs.names import Target
from reviewdb.loading.inputs.table import BATCH_ROWS, LINE, MEGABYTE, PROBLEM, Table, input_columns

_MOST_BYTES = 1024 * MEGABYTE
_MOST_CELLS = 30_000_000
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


def read_workbook(path: Path, target: Target) -> Iterator[Table]:
    sheets = {name: _under_header(str(path), rows, target) for name, rows in _filled_rows(path) if rows.height}
    if not sheets:
        raise ReviewdbError(f"{path} is empty. Export it again.")
    headers = {name: input_columns(sheet) for name, sheet in sheets.items()}
    scores = {name: target.header_score(header) for name, header in headers.items()}
    best = max(sheets, key=lambda name: (target.is_row(headers[name]), scores[name], sheets[name].height))
    chosen = [
        name
        for name, header in headers.items()
        if header == headers[best] or (target.is_row(header) and scores[name] > 1)
    ]
    for name in chosen:
        label = f"{path} [{name}]" if len(sheets) > 1 else str(path)
        batches = chain([sheets[name].head(BATCH_ROWS)], sheets[name].slice(BATCH_ROWS).iter_slices(BATCH_ROWS))
        yield Table(label, batches, path, name if len(chosen) > 1 else None)


def is_own_workbook(path: Path) -> bool:
    """Whether `reviewdb export` wrote it. Its quotes are no reviews."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment.startswith(b"<!-- reviewdb ")


def _filled_rows(path: Path) -> Iterator[tuple[str, pl.DataFrame]]:
    import fastexcel

    _check_size(path)
    is_filled = pl.any_horizontal(pl.exclude(LINE).str.strip_chars() != "")
    try:
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                yield name, sheet.to_polars().with_row_index(LINE, 1).filter(is_filled)
    except fastexcel.FastExcelError:
        raise ReviewdbError(f"{path} is not a readable workbook. Unpack it if it is a zip, or save it again.") from None


def _check_size(path: Path) -> None:
    """The library holds a whole sheet in memory, with a place for every cell up to the last filled one."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        table.check_expansion(path, path.stat().st_size, unpacked)
        if unpacked > _MOST_BYTES:
            raise ReviewdbError(f"{path} unpacks to {unpacked // MEGABYTE:,} MB, too much. Save it as CSV.")
        for name in archive.namelist():
            with archive.open(name) as member:
                if name.startswith("xl/worksheets/") and _spanned_cells(member) > _MOST_CELLS:
                    raise ReviewdbError(
                        f"{path} has a sheet that spans over {_MOST_CELLS:,} cells. "
                        "Delete any stray cells far from the table, or save it as CSV."
                    )


def _spanned_cells(sheet: IO[bytes]) -> int:
    letters: set[bytes] = set()
    last_row = 0
    while block := sheet.read(MEGABYTE) + sheet.readline(200):
        if cells := _FILLED_CELL.findall(block):
            columns, rows = zip(*cells, strict=True)
            letters.update(columns)
            last_row = max(last_row, int(rows[-1]))
    numbers = (sum((letter - 64) * 26**place for place, letter in enumerate(each[::-1])) for each in letters)
    return last_row * max(numbers, default=0)


def _under_header(file: str, rows: pl.DataFrame, target: Target) -> pl.DataFrame:
    head = rows.drop(LINE).head(table.HEADER_SEARCH_ROWS).rows()
    header = table.find_header(head, target)
    rows.columns = [LINE, *table.column_names(file, head[header])]
    return rows.slice(header + 1).with_columns(pl.col(LINE).cast(pl.Int64), pl.lit(None, pl.String).alias(PROBLEM))
