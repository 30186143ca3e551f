"""The results as an Excel workbook."""

import io
from typing import Any

import polars as pl
import xlsxwriter

from reviewdb.errors import ReviewdbError
from reviewdb.reporting.contents import Contents
from reviewdb.reporting.destination import SEAL_BYTES
from reviewdb.reporting.rendering import Renderer

# Excel's limit, less the row of headings.
MOST_ROWS = 1_048_575
_NUMBER_FORMATS = {
    **dict.fromkeys(("Share", "Share at rivals"), "0.0%"),
    **dict.fromkeys(("Score", "Expected", "Estimated rating"), "0.0"),
    **dict.fromkeys(("Stars lost", "Stars gained", "Price"), "#,##0.00"),
    **dict.fromkeys(("Date", "Started"), "yyyy-mm-dd"),
}
_BARS = ("Score", "Share")


def workbook(contents: Contents, renderer: Renderer) -> bytes:
    steps = contents.steps
    contents.fetch_texts()
    about = [line.split("\t") for line in renderer.page("workbook_key.txt").splitlines()]
    sheets = {
        "Problems": steps.frame("sheet_themes", polarity=-1).rename({"Stars": "Stars lost"}),
        "Alerts": steps.frame("sheet_alerts"),
        "Praise": steps.frame("sheet_themes", polarity=1).rename({"Stars": "Stars gained"}).drop("Wish"),
        "Rankings": steps.frame("sheet_rankings"),
        "Quotes": steps.frame("sheet_quotes"),
        "Key": pl.DataFrame(about, ["Term", "Meaning"], orient="row"),
    }
    if too_long := [name for name, rows in sheets.items() if len(rows) > MOST_ROWS]:
        raise ReviewdbError(f"The sheet {too_long[0]} would have more rows than Excel allows: choose a --category.")
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            _add_sheet(book, name, rows if contents.mine else rows.drop("Yours", strict=False))
    # A ZIP file ends in the length of its comment. The seal that `write_file` adds is that comment.
    return content.getvalue()[:-2] + SEAL_BYTES.to_bytes(2, "little")


def _add_sheet(book: Any, name: str, rows: pl.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#175A9E"})
    for number, column in enumerate(rows.iter_columns()):
        is_text = column.dtype == pl.String
        longest = max(map(len, column.drop_nulls().head(1000)), default=0) if is_text else 8
        style = {"num_format": "@" if is_text else _NUMBER_FORMATS.get(column.name, "General")}
        cell = book.add_format({"valign": "top", "text_wrap": is_text, **style})
        widest = 80 if column.name in ("Quote", "Meaning") else 40
        sheet.set_column(number, number, min(max(longest + 2, len(column.name) + 4), widest), cell)
        sheet.write_string(0, number, column.name, heading)
        # The general `write` would make formulas and links of reviewers' text.
        write = (
            sheet.write_string if is_text else sheet.write_datetime if column.dtype == pl.Date else sheet.write_number
        )
        # XlsxWriter takes text from <r> to </r> for markup of its own.
        values = column.str.replace("</r>$", "</r> ") if is_text else column
        for row, value in enumerate(values.to_list(), 1):
            if value is not None:
                write(row, number, value, cell)
        if column.name in _BARS and len(rows):
            bar = {"type": "data_bar", "bar_color": "#9CC4EC", "bar_solid": True, "min_type": "num", "min_value": 0}
            sheet.conditional_format(1, number, len(rows), number, bar)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), rows.width - 1)
    sheet.repeat_rows(0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
