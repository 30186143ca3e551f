"""What every part of the API shares: the file, and the ways to open it."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import Self

import duckdb

from reviewdb.analysis import ratings
from reviewdb.errors import ReviewdbError
from reviewdb.labelling import rules
from reviewdb.options import RefreshOptions
from reviewdb.pipeline import freshness
from reviewdb.pipeline import refresh as refreshing
from reviewdb.progress import Progress, silent
from reviewdb.storage.database import Database
from reviewdb.storage.file import WarehouseFile

AnyPath = str | PathLike[str]
Day = date | str | None


class Base:
    def __init__(
        self,
        path: AnyPath = "reviews.duckdb",
        *,
        threads: int | None = None,
        memory_limit: str | None = None,
        executor: Executor | None = None,
        progress: Progress = silent,
    ) -> None:
        # Resolved, so that a change replaces the file behind a link and not the link.
        self.path = Path(path).expanduser().resolve()
        self._file = WarehouseFile(self.path, threads, memory_limit)
        self._executor = executor
        self._progress = progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Nothing is held between calls."""

    def _refresh_options(
        self, database: Database, since: Day, until: Day, labeller: str | None = None, estimator: str | None = None
    ) -> RefreshOptions:
        """The labeller and the estimator default to those last used."""
        if estimator is not None:
            ratings.check_estimator(estimator)
        return RefreshOptions(
            labeller or database.setting("labeller", "model"),
            estimator or database.setting("estimator", "default"),
            _day(since, "--since"),
            _day(until, "--until"),
            self._file.threads,
            self._executor,
            self._progress,
        )

    def _refresh_as_before(self, database: Database) -> None:
        """Carry a change into the results, if there are any yet, with the last refresh's date window."""
        latest = database.frame("api/status").row(0, named=True)
        if latest["refreshes"]:
            refreshing.refresh(database, self._refresh_options(database, latest["since"], latest["until"]))

    @contextmanager
    def _changing(self) -> Iterator[Database]:
        with self._file.editing() as database:
            rules.install_word_lists(database)
            freshness.note_change(database)
            yield database

    @contextmanager
    def _querying(self) -> Iterator[Database]:
        with self._file.reading() as database:
            try:
                yield database
            except duckdb.Error as error:
                explanation = str(error).split("\n\nLINE ")[0].removeprefix("Invalid Input Error: ")
                raise ReviewdbError(" ".join(explanation.split())) from error

    @contextmanager
    def _ranked(self) -> Iterator[Database]:
        with self._querying() as database:
            if not database.frame("api/status")["refreshes"].item():
                raise ReviewdbError(f"Nothing in {self.path} is ranked yet: run `reviewdb refresh`.")
            yield database


def _day(day: Day, option: str) -> date | None:
    if not isinstance(day, str):
        return day.date() if isinstance(day, datetime) else day
    try:
        return date.fromisoformat(day)
    except ValueError:
        raise ReviewdbError(f"{option} {day!r} is not a date: write it as 2026-12-31.") from None
