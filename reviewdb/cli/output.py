"""What the commands print."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

from reviewdb.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl


MOST_TABLE_ROWS = 500
# A terminal would obey these, and review text is not ours to trust.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def say(line: str) -> None:
    print(_CONTROLS.sub(" ", line), file=sys.stderr)


def show(frame: "pl.DataFrame", output_format: Format = Format.table) -> None:
    import polars as pl

    from reviewdb.reporting.spreadsheets import without_formulas

    if output_format is Format.table:
        _show_table(frame)
        return
    if output_format is Format.csv:
        text = without_formulas(frame).write_csv()
    else:
        rows = frame.with_columns(pl.col(pl.Float32, pl.Float64).fill_nan(None)).to_dicts()
        text = json.dumps(rows, default=_json_value, ensure_ascii=False) + "\n"
    # Bytes, so that the output is UTF-8 whatever the console's code page.
    sys.stdout.buffer.write(text.encode())


def show_titled(tables: dict[str, "pl.DataFrame"], output_format: Format) -> None:
    """Several tables: one after another to read, or as one with a column of titles for a program."""
    import polars as pl

    if output_format is Format.table:
        for title, frame in tables.items():
            print(f"\n{title}\n")
            _show_table(frame)
    else:
        titled = (frame.select(pl.lit(title).alias("table"), pl.all()) for title, frame in tables.items())
        show(pl.concat(titled, how="diagonal_relaxed"), output_format)


def _json_value(value: object) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


def _show_table(frame: "pl.DataFrame") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from reviewdb.reporting.spreadsheets import flattened

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for name, dtype in frame.schema.items():
        table.add_column(Text(_cell(name)), justify="right" if dtype.is_numeric() else "left", overflow="fold")
    for row in flattened(frame.head(MOST_TABLE_ROWS)).iter_rows():
        table.add_row(*(Text(_cell(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 240).print(table)
    if len(frame) > MOST_TABLE_ROWS:
        say(f"The first {MOST_TABLE_ROWS} of {len(frame):,} rows; --format csv or json prints them all.")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if 0 < abs(value) < 0.001 else f"{value:.2f}" if abs(value) >= 10 else f"{value:.3f}"
    return "" if value is None else _CONTROLS.sub(" ", str(value))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """One bar that follows the stages, and leaves no trace. Logs and pipes get none."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    columns = [bars.TextColumn("{task.description}"), bars.BarColumn(), bars.TaskProgressColumn()]
    with bars.Progress(
        *columns, bars.TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        tasks: dict[str, bars.TaskID] = {}

        def advance(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                while tasks:
                    bar.remove_task(tasks.popitem()[1])
                tasks[stage] = bar.add_task(stage, total=total)
            bar.update(tasks[stage], completed=done, description=f"{stage} {done:,}" if done and not total else stage)

        yield advance
