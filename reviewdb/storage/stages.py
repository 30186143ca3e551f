"""A stage, and the runner of its steps. A step is one `select` in sql/stages/<stage>/, named for what it makes."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import polars as pl

from reviewdb.options import RefreshOptions
from reviewdb.resources import sql_text
from reviewdb.storage.database import Database

# Four times as many is only a little faster, and a stage may hold its batch outside DuckDB's memory limit.
TEXTS_IN_BATCH = 25_000
# Two stages that created one schema at once would conflict.
_CREATING_SCHEMA = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Stage:
    name: str
    # Raise it when the same input gives another result. tests/pipeline/test_freshness.py notices.
    version: int
    # Stored tables. `reads` has those behind the views and macros that it uses, too.
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    # The files of its folder, in order. A step may read the steps before it.
    steps: tuple[str, ...]
    # Polars frames that Python hands to a step as arguments.
    frames: tuple[str, ...] = ()
    # The written tables that it adds to and doesn't rebuild. They are emptied when the stage is out of date.
    caches: tuple[str, ...] = ()
    # What else its result depends on, such as the model's weights or a date window.
    settings: Callable[[Database, RefreshOptions], object] = lambda database, options: None
    # igraph reports errors and warnings to Python only on the thread that imported it.
    on_calling_thread: bool = False
    # For the progress bar.
    title: str = ""
    run: Callable[["Steps", RefreshOptions], object] = lambda steps, options: steps.rebuild()

    @contextmanager
    def open(self, database: Database) -> Iterator["Steps"]:
        """A runner whose temporary tables last as long as the block."""
        steps = Steps(self, database)
        yield steps
        steps.close()


class Steps:
    """Keyword arguments bind a step's `$parameters`; those that are Polars frames appear as relations."""

    def __init__(self, stage: Stage, database: Database) -> None:
        self.stage, self.database = stage, database
        self._stored = {table.removeprefix("internal."): table for table in stage.writes}
        self._temporary: list[str] = []

    def run(self, *steps: str, **arguments: Any) -> None:
        """Add each step's rows to the written table of its name, or else make a temporary table of them."""
        for step in steps:
            if step in self._stored:
                self.database.execute(f"insert into {self._stored[step]} by name ({self._select(step)})", **arguments)
            else:
                self.database.execute(f"create or replace temp table {step} as {self._select(step)}", **arguments)
                self._temporary += [step] * (step not in self._temporary)

    def rebuild(self, **arguments: Any) -> None:
        """Empty the written tables, and run every step."""
        self.clear(*self._stored)
        self.run(*self.stage.steps, **arguments)

    def frame(self, step: str, /, **arguments: Any) -> pl.DataFrame:
        return self.database.select(self._select(step), **arguments)

    def store(self, table: str, rows: pl.DataFrame) -> None:
        """Add a frame to a written table."""
        self.database.execute(f"insert into {self._stored[table]} by name from new_rows", new_rows=rows)

    def clear(self, *tables: str) -> None:
        for table in tables:
            self.database.execute(f"delete from {self._stored[table]}")

    def delete(self, table: str, *keys: str, matching: str) -> None:
        """Delete the rows of a written table that have the `keys` of a row of another relation."""
        self.database.execute(f"delete from {self._stored[table]} as stored where exists ({_same(matching, keys)})")

    def keep(self, table: str, *keys: str, matching: str) -> None:
        """Delete all the other rows."""
        self.database.execute(f"delete from {self._stored[table]} as stored where not exists ({_same(matching, keys)})")

    def text_batches(self, relation: str) -> list[dict[str, int]]:
        """The `first_text` and `last_text` of each batch of a relation with `text_no`."""
        return self.database.frame("storage/text_batches", table=relation, texts_in_batch=TEXTS_IN_BATCH).to_dicts()

    def close(self) -> None:
        """Drop the temporary tables. With REVIEWDB_DEBUG set, each is first copied to debug.<stage>_<step>."""
        for step in self._temporary:
            if os.environ.get("REVIEWDB_DEBUG") and self.database.frame("storage/connection")["is_writable"].item():
                with _CREATING_SCHEMA:
                    self.database.execute("create schema if not exists debug")
                self.database.execute(f"create or replace table debug.{self.stage.name}_{step} as from temp.{step}")
            self.database.execute(f"drop table temp.{step}")

    def _select(self, step: str) -> str:
        if step not in self.stage.steps:
            raise KeyError(f"The stage {self.stage.name} does not list the step {step}.")
        return sql_text(f"stages/{self.stage.name}/{step}").rstrip().removesuffix(";")


def _same(relation: str, keys: tuple[str, ...]) -> str:
    """With `select *`, a delete would unpack every column of the other relation."""
    return f"select 1 from {relation} as other where " + " and ".join(f"other.{key} = stored.{key}" for key in keys)
