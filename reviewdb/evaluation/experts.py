"""Reads an expert's ranks, scores or picks."""

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import Source
from reviewdb.loading.inputs.column_names import Vocabulary, key
from reviewdb.loading.inputs.sources import expand, tables
from reviewdb.loading.inputs.table import LINE, PROBLEM, input_columns

_PRODUCT_COLUMNS = ["productid", "listingid", "id", "product", "name", "productname"]
# A low rank is good, and so is a high score.
_MERIT_SIGNS = {"rank": -1, "score": 1, "rating": 1}


def read_experts(source: Source) -> pl.DataFrame:
    """`product`, `feature` and `merit`, which is higher for a better product and null in a plain list of picks."""
    vocabulary = Vocabulary("products", [{name: name for name in ["feature", *_MERIT_SIGNS]}])
    verdicts = [_verdicts(table.name, batch) for table in tables(expand(source), vocabulary) for batch in table.batches]
    return pl.concat(verdicts)


def _verdicts(file: str, batch: pl.DataFrame) -> pl.DataFrame:
    for line, problem in batch.drop_nulls(PROBLEM).select(LINE, PROBLEM).iter_rows():
        raise ReviewdbError(f"{file}, line {line}: {problem}")
    columns = {key(name): pl.col(name).str.strip_chars().replace("", None) for name in input_columns(batch)}
    product = next((columns[name] for name in _PRODUCT_COLUMNS if name in columns), None)
    if product is None:
        raise ReviewdbError(f"{file} does not say which products it is about: give it a column product_id or name.")
    name = next((name for name in _MERIT_SIGNS if name in columns), None)
    merit = columns[name].str.replace(",", ".").cast(pl.Float64, strict=False) * _MERIT_SIGNS[name] if name else None
    verdicts = batch.select(
        LINE,
        product=product,
        feature=pl.coalesce(columns.get("feature", pl.lit(None)), pl.lit("overall")),
        merit=pl.lit(None, pl.Float64) if merit is None else merit,
    ).drop_nulls("product")
    if name:
        for line in verdicts.filter(pl.col("merit").is_null())[LINE]:
            raise ReviewdbError(f"{file}, line {line}: the {name} must be a plain number.")
    return verdicts.drop(LINE)
