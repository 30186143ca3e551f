"""Reads one table: settles its layout and columns, then gives its rows and the meaning of its values."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import chain

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs.columns import Columns
from reviewdb.loading.inputs.dates import read_dates
from reviewdb.loading.inputs.layouts import recognise_layout
from reviewdb.loading.inputs.names import Kind, stated_scale, suggests
from reviewdb.loading.inputs.numbers import read_prices, read_ratings
from reviewdb.loading.inputs.options import Options
from reviewdb.loading.inputs.recognition import recognise_products, recognise_reviews
from reviewdb.loading.inputs.rows import RowFormat, read_rows
from reviewdb.loading.inputs.table import LINE, PROBLEM, Table, input_columns

_READINGS = {"field": pl.String, "value": pl.String, "number": pl.Float64, "day": pl.Date, "problem": pl.String}


class TableReader:
    """Call `batches`, then `read_values`. The attributes are complete after both."""

    def __init__(self, table: Table, kind: Kind, options: Options, known_products: Callable[[], pl.Series]) -> None:
        self.table, self.kind, self._options, self._known_products = table, kind, options, known_products
        self._first = first = next(table.batches)
        if not (names := input_columns(first)):
            problem = f" (line {first[LINE][0]}: {first[PROBLEM][0]})" if first[PROBLEM].count() else ""
            raise ReviewdbError(f"{table.name} has no records{problem}. Export it again.")
        self.choices = options.choices(kind, names)
        self.layout = recognise_layout(kind, first, options.layouts)
        self.columns: dict[str, str] = {}
        self.notes: list[str] = []
        self.rows = self._digest = 0
        # What each distinct date and number means.
        self.readings = pl.DataFrame(schema=_READINGS)
        # The fields that the last table with these columns read in another way.
        self.mended: list[str] = []

    @property
    def file_hash(self) -> int:
        """The same for the same cells at the same path."""
        whole = f"{self._digest} {self.table.place or self._options.product}"
        return int.from_bytes(hashlib.sha256(whole.encode()).digest()[:7])

    def batches(self) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        """Each batch's rows, and its cells of dates, numbers and kept values."""
        options, layout = self._options, self.layout
        mapped = self.choices.mapped | ({"source": ""} if "source" in options.constants else {})
        taken = {field: each for field, each in layout.columns.items() if not each or each not in mapped.values()}
        taken |= mapped
        constants = ({"source": layout.entry["site"]} if "site" in layout.entry else {}) | options.constants
        seen: set[str] = set()
        for batch in chain([self._first], self.table.batches):
            # In JSON, a key may first appear far down the file.
            if not seen.issuperset(batch.columns):
                columns = Columns(self.table.name, batch, self.kind, taken, self._known_products)
                if self.kind == "products":
                    recognise_products(columns)
                else:
                    recognise_reviews(columns, is_one_product=bool(options.product or self.choices.product or seen))
                seen, taken = seen | set(batch.columns), {"product_id": ""} | columns.taken
                self.columns = {field: column for field, column in taken.items() if column}
                self.notes += [note for note in dict.fromkeys(columns.notes) if note not in self.notes]
            row_format = RowFormat(self.table.name, self.kind, self.columns, layout, self.choices.keep, constants)
            yield read_rows(batch, row_format, self.rows)
            self.rows += batch.height
            self._digest += int(batch.hash_rows().sum())

    def read_values(self, cells: pl.DataFrame) -> None:
        """Read each distinct date, rating and price once, in the light of its whole column."""
        file, choices, options, entry = self.table.name, self.choices, self._options, self.layout.entry
        stars, last_reading = self.columns.get("rating", ""), choices.last_reading
        scale = options.rating_scale or stated_scale(stars)
        scale = scale or (entry.get("rating_scale") if self.layout.columns.get("rating") == stars else None)
        are_thumbs = suggests("thumbs", stars) or last_reading.get("rating", [])[1:] == [1]
        last_scale = choices.rating_scale or (1 if are_thumbs else None)
        date_format = options.date_format or choices.date_format
        formats: dict[str, object] = {"date": date_format}
        for (field,), some in sorted(cells.partition_by("field", as_dict=True).items()):
            if field.startswith("rating"):
                column, column_scale = last_reading.get(field, (None, None))
                column_scale = column_scale if column == self.columns.get(field) else None
                read, formats[field] = read_ratings(
                    file, some, scale, last_scale, is_same_layout=choices.is_same, column_scale=column_scale
                )
            elif field == "price":
                read = read_prices(some)
            else:
                given = options.date_format if field == "date" else None
                read = read_dates(file, some, given, date_format or entry.get("date_format"))
            self._check_mostly_read(field, read)
            self.readings = pl.concat([self.readings, read.drop("line", "uses")], how="diagonal_relaxed")
        now = {field: [column, formats.get(field)] for field, column in self.columns.items()}
        chosen = choices.mapped.keys() | formats.keys()
        self.mended = [field for field, before in last_reading.items() if field in chosen and now.get(field) != before]
        # A feature that nobody rated this time keeps its scale.
        now |= {
            field: was for field, was in last_reading.items() if field.startswith("rating_") and field not in chosen
        }
        last_reading.clear()
        last_reading.update(now)

    def _check_mostly_read(self, field: str, cells: pl.DataFrame) -> None:
        """A few bad values are emptied, but a column of them is a question."""
        unread = cells.filter(pl.col("problem") != "is off the scale")
        if field in ("date", "rating") and unread["uses"].sum() > max(2, int(cells["uses"].sum()) / 2):
            line, value, problem = unread.sort("line").select("line", "value", "problem").row(0)
            fix = "Give its --date-format, choose" if problem == "is not a date" else "Choose"
            raise ReviewdbError(
                f"{self.table.name}, line {line}: {value[:40]!r}, like most of {self.columns[field]!r}, {problem}. "
                f"{fix} another column with --map {field}=COLUMN, or none with --map {field}=."
            )
