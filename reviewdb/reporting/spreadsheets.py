"""Frames as text that is safe to open in a spreadsheet."""

import json

import polars as pl

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def flattened(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with its lists, structs and maps as JSON text, and other values that CSV lacks as text."""
    awkward = [name for name, dtype in frame.schema.items() if dtype.is_nested() or dtype in (pl.Binary, pl.Duration)]
    return frame.with_columns(
        pl.Series(name, [_as_text(value) for value in frame[name].to_list()], pl.String) for name in awkward
    )


def without_formulas(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame, ready for CSV: text that a spreadsheet would run as a formula is led by an apostrophe."""
    frame = flattened(frame).with_columns(pl.col(pl.Categorical, pl.Enum).cast(pl.String))
    return frame.with_columns(pl.col(pl.String).str.replace(_FORMULA_START, "'$1"))


def _as_text(value: object) -> str | None:
    if isinstance(value, list | dict):
        return json.dumps(value, default=str, ensure_ascii=False)
    return None if value is None else str(value)
