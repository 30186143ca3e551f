"""Tables as CSV files."""

import base64

import polars as pl

from reviewdb.tables import csv_text

CELL_COLUMNS = (
    *("rank", "rank_low", "rank_high", "score", "mentions", "positive", "negative"),
    *("estimate", "estimate_low", "estimate_high", "paper_rank"),
)


def download(frame: pl.DataFrame) -> str:
    """The byte-order mark is what makes Excel read the file as UTF-8."""
    return "\ufeff" + csv_text(frame.with_columns(pl.col(pl.Float64).round(6)))


def downloads_by(key: str, frame: pl.DataFrame) -> dict[int, str]:
    """A file for each value of `key`, made in one pass. No cell may hold a line break."""
    header, *lines = download(frame.drop(key)).splitlines(keepends=True)
    files = frame.select(key, line=pl.Series(lines, dtype=pl.String)).group_by(key).agg(pl.col("line").str.join())
    return {value: header + body for value, body in files.rows()}


def data_address(csv: str) -> str:
    """An address that holds the file itself."""
    return "data:text/csv;base64," + base64.b64encode(csv.encode()).decode()
