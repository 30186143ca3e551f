"""Reads an expert's ranks, scores or picks."""

import polars as pl

from reviewdb.errors import ReviewdbError
from reviewdb.loading.inputs import Source, read_table

_PRODUCT_COLUMNS = ["product_id", "listing_id", "id", "product", "name", "product_name"]
# A low rank is good, and so is a high score.
_MERIT_SIGNS = {"rank": -1, "score": 1, "rating": 1}


def read_experts(source: Source) -> pl.DataFrame:
    """`product`, `feature` and `merit`, which is higher for a better product and null in a plain list of picks."""
    table = read_table(source, [*_PRODUCT_COLUMNS, "feature", *_MERIT_SIGNS])
    table = table.with_columns(product=pl.coalesce(_PRODUCT_COLUMNS)).drop_nulls("product")
    if table.is_empty():
        raise ReviewdbError("The experts' file names no products: give it a column product_id or name.")
    merit = pl.lit(None, pl.Float64)
    if name := next((name for name in _MERIT_SIGNS if table[name].count()), None):
        merit = pl.col(name).str.replace(",", ".").cast(pl.Float64, strict=False) * _MERIT_SIGNS[name]
        for file, line in table.filter(merit.is_null()).select("file", "line").iter_rows():
            raise ReviewdbError(f"{file}, line {line}: the {name} must be a plain number.")
    return table.select("product", pl.col("feature").fill_null("overall"), merit=merit)
