"""The user's own SQL and texts."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa
from duckdb.func import FunctionNullHandling, PythonUDFType

from reviewdb.api.base import AnyPath, Base
from reviewdb.errors import ReviewdbError
from reviewdb.extraction import domains
from reviewdb.pipeline.labeller import OPINIONS, TextLabeller
from reviewdb.storage.database import Database


class Queries(Base):
    def sql(self, query: str, parameters: Mapping[str, Any] | Sequence[Any] | None = None) -> pl.DataFrame:
        """Run a read-only query. `$name` or `?` stands for a parameter, and `opinions_in(text)` labels any text."""
        with self._querying() as database:
            mistakes = self._define_opinions_in(database)
            try:
                result = database.connection.sql(query, params=parameters)
                return pl.DataFrame() if result is None else _as_frame(result)
            except duckdb.Error as error:
                raise (mistakes[0] if mistakes else error) from None

    def explain(
        self, text: str, *, category: str | None = None, domain: AnyPath | None = None, labeller: str | None = None
    ) -> pl.DataFrame:
        """Like `reviewdb.explain`, with this warehouse's domain, labeller, word lists and corrections."""
        return self._labeller(domain, category, labeller).explain(text)

    def _labeller(self, domain: AnyPath | None, category: str | None, labeller: str | None = None) -> TextLabeller:
        with self._querying() as database:
            chosen = domains.read_domain(domain) if domain else domains.domain_in_use(database, category)
            return TextLabeller(chosen, labeller or database.setting("labeller", "model"), like=database)

    def _define_opinions_in(self, database: Database) -> list[ReviewdbError]:
        """Returns a list that takes the function's errors, which DuckDB would wrap in a traceback."""
        labeller_for, mistakes = cache(self._labeller), []

        def opinions(texts: pa.Array, domain: pa.Array, category: pa.Array) -> pa.Array:
            rows = pl.DataFrame({"text": texts, "domain": domain, "category": category}).with_row_index()
            try:
                parts = [
                    part.select("index", labeller_for(*choice).opinions(part["text"]))
                    for choice, part in rows.group_by("domain", "category")
                ]
            except ReviewdbError as mistake:
                mistakes.append(mistake)
                raise
            return pl.concat(parts).sort("index")["text"].to_arrow()

        returns = database.connection.from_arrow(pl.Schema({"opinions": OPINIONS}).to_frame().to_arrow()).types[0]
        database.connection.create_function(
            "reviewdb_opinions",
            opinions,
            ["varchar"] * 3,
            returns,
            type=PythonUDFType.ARROW,
            null_handling=FunctionNullHandling.SPECIAL,
        )
        database.run("api/opinions_in")
        return mistakes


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
