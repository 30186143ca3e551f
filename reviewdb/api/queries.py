"""SQL of the user's own."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from reviewdb.api.base import Base


class Queries(Base):
    def sql(self, query: str, parameters: Mapping[str, Any] | Sequence[Any] | None = None) -> pl.DataFrame:
        """Run a read-only query. `$name` or `?` stands for a parameter."""
        with self._querying() as database:
            result = database.connection.sql(query, params=parameters)
            return pl.DataFrame() if result is None else result.pl()
