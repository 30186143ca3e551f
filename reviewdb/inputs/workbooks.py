"""Reads the sheets of a spreadsheet that hold reviews or products, and passes over its notes."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.inputs import limits
from reviewdb.inputs.records import IsWanted
from reviewdb.inputs.table import (
    HEADER_SEARCH_ROWS,
    LINE,
    PROBLEM,
    HeaderScore,
    Table,
    column_names,
    find_header,
    input_columns,
)


def read_workbook(path: Path, score: HeaderScore, is_wanted: IsWanted) -> Iterator[Table]:
    sheets = _sheets(path, score)
    if not sheets:
        raise ReviewdbError(f"{path} is empty. Export it again.")
    scores = {name: score(input_columns(sheet)) for name, sheet in sheets.items()}
    wanted = [name for name, sheet in sheets.items() if is_wanted(tuple(input_columns(sheet))) and scores[name] > 1]
    chosen = wanted or [max(sheets, key=lambda name: (scores[name], sheets[name].height))]
    for name in chosen:
        batches = sheets[name].iter_slices(limits.BATCH_ROWS) if sheets[name].height else iter([sheets[name]])
        yield Table(f"{path} [{name}]", batches, path, name) if len(chosen) > 1 else Table(str(path), batches, path)


def _sheets(path: Path, score: HeaderScore) -> dict[str, pl.DataFrame]:
    import fastexcel

    _check_size(path)
    sheets = {}
    try:
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                sheets[name] = sheet.to_polars()
    except fastexcel.FastExcelError:
        raise ReviewdbError(f"{path} is not a readable workbook. Unpack it if it is a zip, or save it again.") from None
    tables = {name: _under_header(str(path), cells, score) for name, cells in sheets.items()}
    return {name: table for name, table in tables.items() if table is not None}


def _check_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(limits.WORKBOOK_BYTES, limits.EXPANSION * path.stat().st_size + 16 * limits.MEGABYTE):
        raise ReviewdbError(f"{path} unpacks to {unpacked // limits.MEGABYTE:,} MB, which is too much. Save it as CSV.")


def _under_header(file: str, cells: pl.DataFrame, score: HeaderScore) -> pl.DataFrame | None:
    is_filled = pl.any_horizontal(pl.exclude(LINE).str.strip_chars() != "")
    rows = cells.with_row_index(LINE, 1).filter(is_filled)
    if rows.is_empty():
        return None
    head = rows.drop(LINE).head(HEADER_SEARCH_ROWS).rows()
    header = find_header(head, score)
    rows.columns = [LINE, *column_names(file, head[header])]
    return rows.slice(header + 1).with_columns(pl.col(LINE).cast(pl.Int64), pl.lit(None, pl.String).alias(PROBLEM))
