"""Puts one table into the temporary tables staged_rows, staged_cells and staged_values."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.columns import Columns, recognise_products, recognise_reviews
from reviewdb.loading.inputs.dates import read_dates
from reviewdb.loading.inputs.layouts import recognise_layout
from reviewdb.loading.inputs.names import Kind, stated_scale
from reviewdb.loading.inputs.numbers import read_prices, read_ratings
from reviewdb.loading.inputs.options import Choices, Options
from reviewdb.loading.inputs.rows import Reading, read_rows
from reviewdb.loading.inputs.table import LINE, PROBLEM, Table, input_columns
from reviewdb.resources import sql_text
from reviewdb.storage.stages import Steps

_READINGS = {"field": pl.String, "value": pl.String, "number": pl.Float64, "day": pl.Date, "problem": pl.String}


@dataclass(frozen=True)
class Staged:
    reading: Reading
    choices: Choices
    notes: list[str]
    rows: int
    file_hash: int
    """The same for the same cells at the same path."""
    readings: pl.DataFrame
    """What each distinct date and number was read as."""
    mended: list[str]
    """The fields that the last table with these columns read in another way."""


def stage(
    steps: Steps,
    table: Table,
    kind: Kind,
    options: Options,
    known: Callable[[], pl.Series],
    progress: Callable[[int], None],
) -> Staged:
    first = next(table.batches)
    if not (names := input_columns(first)):
        problem = f" (line {first[LINE][0]}: {first[PROBLEM][0]})" if first[PROBLEM].count() else ""
        raise ReviewdbError(f"{table.name} has no records{problem}. Export it again.")
    choices = options.choices(kind, names)
    layout = recognise_layout(kind, first.select(names), options.layouts)
    mapped = choices.mapped | ({"source": ""} if "source" in options.constants else {})
    taken = {field: each for field, each in layout.columns.items() if not each or each not in mapped.values()} | mapped
    constants = ({"source": layout.entry["site"]} if "site" in layout.entry else {}) | options.constants
    steps.database.execute(
        "delete from rejects where file = $file; delete from emptied_fields where file = $file", file=table.name
    )
    seen: set[str] = set()
    notes: list[str] = []
    rows = digest = 0
    for batch in chain([first], table.batches):
        # In JSON, a key may first appear far down the file.
        if not seen.issuperset(batch.columns):
            columns = Columns(table.name, batch, kind, taken, known)
            if kind == "products":
                recognise_products(columns)
            else:
                recognise_reviews(columns, is_one_product=bool(options.product or choices.last.get("product") or seen))
            seen, notes, taken = seen | set(batch.columns), notes + columns.notes, {"product_id": ""} | columns.taken
            reading = Reading(table.name, kind, columns.fields(), layout, choices.keep, constants)
        all_rows, cells = read_rows(batch, reading, rows)
        if not rows:
            steps.run("staged_rows", "staged_cells", rows=all_rows.clear(), cells=cells.clear())
        for step in ("staged_rows", "staged_cells"):
            steps.database.execute(f"insert into {step} {sql_text(f'stages/load/{step}')}", rows=all_rows, cells=cells)
        steps.store(
            "rejects", all_rows.drop_nulls("problem").select(pl.lit(table.name).alias("file"), "line", reason="problem")
        )
        rows, digest = rows + batch.height, digest + int(batch.hash_rows().sum())
        progress(batch.height)
    readings, formats = _read_values(steps.frame("distinct_cells"), reading, options, choices)
    steps.run("staged_values", readings=readings)
    now = {field: [column, formats.get(field)] for field, column in reading.columns.items()}
    mended = [
        field
        for field, before in choices.last_reading.items()
        if field in choices.mapped.keys() | formats.keys() and now.get(field) != before
    ]
    choices.last_reading.clear()
    choices.last_reading.update(now)
    file_hash = hashlib.sha256(f"{digest} {table.place or options.product}".encode()).digest()[:7]
    return Staged(reading, choices, list(dict.fromkeys(notes)), rows, int.from_bytes(file_hash), readings, mended)


def _read_values(
    cells: pl.DataFrame, reading: Reading, options: Options, choices: Choices
) -> tuple[pl.DataFrame, dict[str, object]]:
    """Read each distinct date, rating and price once, in the light of its whole column."""
    entry, file = reading.layout.entry, reading.file
    scale = options.rating_scale or stated_scale(reading.columns.get("rating", ""))
    scale = scale or (
        entry.get("rating_scale") if reading.layout.columns.get("rating") == reading.columns.get("rating") else None
    )
    last_scale = choices.last.get("rating_scale") or (1 if choices.last_reading.get("rating", [])[1:] == [1] else None)
    date_format = options.date_format or choices.last.get("date_format")
    parts, formats = [pl.DataFrame(schema=_READINGS)], {"date": date_format}
    for (field,), some in sorted(cells.partition_by("field", as_dict=True).items()):
        if field.startswith("rating"):
            read, formats[field] = read_ratings(file, some, scale, last_scale, is_same_layout=choices.has_same_columns)
        elif field == "price":
            read = read_prices(some)
        else:
            given = options.date_format if field == "date" else None
            read = read_dates(file, some, given, date_format or entry.get("date_format"))
        parts.append(read.drop("line", "uses"))
    return pl.concat(parts, how="diagonal_relaxed"), formats
