"""Tables as CSV files."""

import base64
from collections import defaultdict
from typing import Any

import polars as pl

from reviewdb.reporting.rows import Row
from reviewdb.reporting.spreadsheets import without_formulas

CELL_COLUMNS = (
    *("rank", "rank_low", "rank_high", "score", "mentions", "positive", "negative"),
    *("estimate", "estimate_low", "estimate_high", "paper_rank"),
)


def download(frame: pl.DataFrame) -> str:
    return _file(_cells(frame))


def downloads_by(key: str, frame: pl.DataFrame) -> defaultdict[Any, str]:
    """A file for each value of the column `key`, without that column. Any other value has only the header."""
    cells = _cells(frame.drop(key))
    header = _file(cells.clear())
    parts = cells.with_columns(frame[key]).partition_by(key, as_dict=True, include_key=False)
    return defaultdict(lambda: header, {value: _file(part) for (value,), part in parts.items()})


def feature_table(features: dict[str, list[Row]], leaders: dict[tuple[str, str], list[Row]]) -> pl.DataFrame:
    """The table "What customers talk about", under its own headings."""
    rows = [
        (
            *(category, each.label, "; ".join(cell.name for cell in leaders[category, each.feature] if cell.is_leader)),
            *(each.rff, each.positive, each.negative, each.importance, each.stars_gap, each.margin),
        )
        for category, listed in features.items()
        for each in sorted((each for each in listed if each.rff), key=lambda each: -each.rff)
    ]
    columns = (
        *("Category", "Feature", "Leader", "Share of talk (%)", "Praise", "Complaints", "Importance (%)"),
        *("Effect on stars", "Margin of effect"),
    )
    return pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)


def _cells(frame: pl.DataFrame) -> pl.DataFrame:
    return without_formulas(frame.with_columns(pl.col(pl.Float64).round(6)))


def _file(cells: pl.DataFrame) -> str:
    """The byte-order mark is what makes Excel read the file as UTF-8."""
    return "\ufeff" + cells.write_csv()


def data_address(csv: str) -> str:
    """An address that holds the file itself."""
    return "data:text/csv;base64," + base64.b64encode(csv.encode()).decode()
