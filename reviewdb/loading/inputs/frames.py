"""Reads data that has types already: Parquet files and Polars, pandas and Arrow frames."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import limits
from reviewdb.loading.inputs.column_names import Vocabulary, inner_key
from reviewdb.loading.inputs.records import Record, batches_of_records
from reviewdb.loading.inputs.table import check_width, split, with_origins


def as_polars(frame: Any) -> pl.LazyFrame:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy()
    if type(frame).__module__.partition(".")[0] == "pandas" and hasattr(frame, "columns"):
        return _from_pandas(frame).lazy()
    if hasattr(frame, "__arrow_c_stream__"):
        return pl.DataFrame(frame).lazy()
    raise ReviewdbError(f"Cannot load a {type(frame).__name__}. Give a path, or a Polars, pandas or Arrow frame.")


def _from_pandas(frame: Any) -> pl.DataFrame:
    import pyarrow as pa

    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    if not frame.columns.is_unique:
        raise ReviewdbError("The frame has two columns with one name. Rename or drop one.")
    columns = {}
    for name, values in frame.items():
        try:
            columns[str(name)] = pa.array(values, from_pandas=True)
        except (pa.ArrowException, OverflowError):
            # A column of objects may mix numbers with text.
            columns[str(name)] = pa.array(values.astype("string"))
    return pl.DataFrame(pa.table(columns))


def read_frame(file: str, frame: pl.LazyFrame, vocabulary: Vocabulary) -> Iterator[pl.DataFrame]:
    schema = frame.collect_schema()
    while structs := [name for name, dtype in schema.items() if dtype == pl.Struct]:
        frame = frame.unnest(structs, separator=".")
        schema = frame.collect_schema()
    check_width(file, len(schema))
    if not schema:
        raise ReviewdbError(f"{file} has no columns. Give one with the reviews in it.")
    lists = {name: dtype.inner for name, dtype in schema.items() if isinstance(dtype, pl.List)}
    holds_rows = any(inner == pl.Struct or inner_key(name) == vocabulary.kind for name, inner in lists.items())
    if holds_rows and not vocabulary.is_row(schema):
        rows = (row for batch in frame.collect_batches(chunk_size=1000) for row in batch.iter_rows(named=True))
        return batches_of_records(file, (Record(None, row) for row in rows), vocabulary)
    return _text_batches(frame, schema)


def _text_batches(frame: pl.LazyFrame, schema: pl.Schema) -> Iterator[pl.DataFrame]:
    """There is always at least one."""

    # Within the lazy query, this conversion would make Polars read the whole file ahead.
    def as_text(batch: pl.DataFrame, first_line: int) -> pl.DataFrame:
        texts = batch.select(_as_text(name, dtype) for name, dtype in schema.items())
        return with_origins(texts, range(first_line, first_line + batch.height), [None] * batch.height)

    rows = 0
    for batch in frame.collect_batches(chunk_size=limits.BATCH_ROWS):
        yield from split(as_text(batch, rows + 1))
        rows += batch.height
    if not rows:
        yield as_text(pl.DataFrame(schema=schema), 1)


def _as_text(name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.selectors.by_name(name).as_expr()
    if dtype.is_float():
        whole = column.cast(pl.Int64, strict=False)
        return (
            pl.when(whole == column)
            .then(whole.cast(pl.String))
            .otherwise(column.fill_nan(None).cast(pl.String))
            .alias(name)
        )
    if isinstance(dtype, pl.List | pl.Array) and not dtype.inner.is_nested():
        encoded = pl.struct(items=column.cast(pl.List(pl.String))).struct.json_encode()
        return encoded.str.extract(r'^\{"items":(\[.+\])\}$').alias(name)
    if dtype.is_nested() or dtype in (pl.Object, pl.Duration):
        return pl.when(column.is_null()).then(pl.lit(None, pl.String)).alias(name)
    return column.cast(pl.String, strict=False)
