"""SQL of the user's own."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import duckdb
import polars as pl

from reviewdb.api.base import Base


class Queries(Base):
    def sql(self, query: str, parameters: Mapping[str, Any] | Sequence[Any] | None = None) -> pl.DataFrame:
        """Run a read-only query. `$name` or `?` stands for a parameter."""
        with self._querying() as database:
            result = database.connection.sql(query, params=parameters)
            return pl.DataFrame() if result is None else _as_frame(result)


def _as_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """Polars has no type for an interval, whose months have no fixed length, or for a union, so these come as text."""
    as_text = [re.search(r"\b(INTERVAL|UNION)\b", str(kind)) for kind in result.types]
    if not any(as_text):
        return result.pl()
    columns = (
        duckdb.SQLExpression(f"#{number}" + "::varchar" * bool(is_text)).alias(name)
        for number, (name, is_text) in enumerate(zip(result.columns, as_text, strict=True), 1)
    )
    return result.select(*columns).pl()
