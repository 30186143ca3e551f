import polars as pl
import pytest

from reviewdb.loading.inputs.options import Options
from reviewdb.loading.inputs.reading import TableReader
from reviewdb.loading.inputs.sources import expand, tables


@pytest.fixture
def read(empty):
    """Reads a source and stores nothing. Returns the reader, and the good rows with a column for each value."""

    def read_source(source, **given):
        options = Options(empty.database, given)
        [table] = tables(
            expand(pl.DataFrame(source) if isinstance(source, dict) else source), options.target("reviews")
        )
        reader = TableReader(table, "reviews", options, lambda: pl.Series(dtype=pl.String))
        rows, cells = map(pl.concat, zip(*reader.batches(), strict=True))
        numeric = cells.filter(~pl.col("field").str.starts_with("kept "))
        reader.read_values(numeric.group_by("field", "value").agg(pl.min("line"), uses=pl.len()))
        meanings = {(field, value): day or number for field, value, number, day, _ in reader.readings.iter_rows()}
        good = {row["row_no"]: row for row in rows.filter(pl.col("problem").is_null()).iter_rows(named=True)}
        for row_no, _, field, value in cells.iter_rows():
            good[row_no][field.removeprefix("kept ")] = meanings.get((field, value), value)
        return reader, list(good.values())

    return read_source
