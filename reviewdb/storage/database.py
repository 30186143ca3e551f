"""A DuckDB connection that runs the files in `sql/`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import duckdb
import polars as pl

from reviewdb.resources import sql_text


@cache
def _statements(sql: str) -> list[tuple[str, frozenset[str]]]:
    return [(each.query, frozenset(each.named_parameters)) for each in duckdb.extract_statements(sql)]


class Database:
    """Runs SQL. Keyword arguments bind `$parameters`; those that are Polars frames appear as relations."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def run(self, name: str, /, **arguments: Any) -> None:
        """Run every statement of `sql/<name>.sql`."""
        self.execute(sql_text(name), **arguments)

    def frame(self, name: str, /, **arguments: Any) -> pl.DataFrame:
        """Run `sql/<name>.sql`, and return the result of its last statement."""
        return self.select(sql_text(name), **arguments)

    def execute(self, sql: str, /, **arguments: Any) -> None:
        with self._showing(sql, arguments):
            self._execute(_statements(sql), arguments)

    def select(self, sql: str, /, **arguments: Any) -> pl.DataFrame:
        *setup, (query, wanted) = _statements(sql)
        with self._showing(sql, arguments):
            self._execute(setup, arguments)
            return self.connection.sql(query, params={key: arguments[key] for key in wanted}).pl()

    def another_connection(self) -> "Database":
        """A connection to the same database for another thread. Its temporary tables are its own."""
        name = self.select("select current_database()").item()
        other = Database(self.connection.cursor())
        other.execute(f'use "{name}"; set enable_progress_bar = false')
        return other

    def setting(self, name: str, default: Any = None) -> Any:
        """A choice that the warehouse remembers."""
        values = self.select("select value from internal.settings where name = $name", name=name)["value"]
        return json.loads(values[0]) if len(values) else default

    def remember(self, name: str, value: Any) -> None:
        self.run("storage/set_setting", name=name, value=json.dumps(value, sort_keys=True))

    def _execute(self, statements: list[tuple[str, frozenset[str]]], arguments: dict[str, Any]) -> None:
        for query, wanted in statements:
            self.connection.execute(query, {key: arguments[key] for key in wanted}).fetchall()

    @contextmanager
    def _showing(self, sql: str, arguments: dict[str, Any]) -> Iterator[None]:
        frames = {key: value for key, value in arguments.items() if isinstance(value, pl.DataFrame) and key in sql}
        for key, frame in frames.items():
            self.connection.register(key, frame.to_arrow(compat_level=pl.CompatLevel.newest()))
        try:
            yield
        finally:
            # After an error in a transaction this fails too, and would hide the cause.
            with suppress(duckdb.TransactionException):
                for key in frames:
                    self.connection.unregister(key)
