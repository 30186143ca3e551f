"""Reads data that has types or nesting: Parquet files, decoded JSON, and Polars, pandas and Arrow frames."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import table
from reviewdb.loading.inputs.names import Target, inner_key, suggests
from reviewdb.loading.inputs.table import LINE, PROBLEM, column_names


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


def read_frame(file: str, frame: pl.LazyFrame, target: Target) -> Iterator[pl.DataFrame]:
    rows = 0
    for batch in frame.collect_batches(chunk_size=table.BATCH_ROWS):
        yield flatten(file, batch.with_row_index(LINE, rows + 1), target)
        rows += batch.height
    if not rows:
        yield flatten(file, pl.DataFrame(schema=frame.collect_schema()).with_row_index(LINE), target)


def flatten(file: str, frame: pl.DataFrame, target: Target) -> pl.DataFrame:
    """A row of text for each review. A key inside another is `outer.inner`, and one inside a list `outer[].inner`."""
    frame = _exploded(frame, target, "")
    column_names(file, frame.columns[1:])
    texts = [_as_text(pl.nth(no), dtype).alias(name) for no, (name, dtype) in enumerate(frame.schema.items())]
    return frame.select(*texts[1:], pl.col(LINE).cast(pl.Int64), pl.lit(None, pl.String).alias(PROBLEM))


def _exploded(frame: pl.DataFrame, target: Target, scope: str) -> pl.DataFrame:
    while structs := [name for name, dtype in frame.schema.items() if dtype == pl.Struct]:
        frame = frame.unnest(structs, separator=".")
    own = {name: dtype for name, dtype in frame.schema.items() if name.startswith(scope)}
    lists = {name: dtype for name, dtype in own.items() if dtype == pl.List and not suggests("reply", name)}
    named = [name for name in lists if inner_key(name) in (target.kind, target.kind[:-1])]
    holding = [name for name, dtype in lists.items() if _holds_rows(dtype, target)]
    # A review's comments are not rows, nor are a product's variants.
    is_row = target.is_row(name.removeprefix(scope) for name in own.keys() - lists.keys())
    chosen = [name for name in named if name in holding] or ([] if is_row else holding or named)
    if not chosen:
        return frame
    label = (chosen[0] if len(chosen) == 1 else scope + target.kind) + "[]"
    parts = []
    for name in chosen:
        part = frame.drop(set(chosen) - {name}).rename({name: label}).drop_nulls(label).explode(label)
        # Lists that lie side by side may each be one product's.
        parts.append(_exploded(part.with_columns(list=pl.lit(name)) if chosen[1:] else part, target, label))
    return pl.concat(parts, how="diagonal_relaxed")


def _holds_rows(dtype: Any, target: Target) -> bool:
    if dtype == pl.List:
        return _holds_rows(dtype.inner, target)
    fields = dtype.to_schema() if dtype == pl.Struct else {}
    return target.is_row(fields) or any(_holds_rows(inner, target) for inner in fields.values())


def _as_text(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_float():
        whole = column.cast(pl.Int64, strict=False)
        return pl.when(whole == column).then(whole.cast(pl.String)).otherwise(column.fill_nan(None).cast(pl.String))
    if isinstance(dtype, pl.List | pl.Array) and not dtype.inner.is_nested():
        return column.cast(pl.List(pl.String)).list.join("\n")
    if dtype.is_nested() or dtype in (pl.Object, pl.Duration):
        return pl.repeat(None, pl.len(), dtype=pl.String)
    return column.cast(pl.String, strict=False)
