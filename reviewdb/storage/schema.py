"""Brings a warehouse up to this release: tables by numbered migrations, views and macros by defining them again."""

import hashlib
from functools import cache
from pathlib import Path

from reviewdb.resources import SQL_FOLDER
from reviewdb.storage.database import Database


def _migrations() -> dict[int, Path]:
    return {int(folder.name): folder for folder in sorted((SQL_FOLDER / "migrations").glob("[0-9]" * 4))}


@cache
def _scripts(folder: Path) -> tuple[str, ...]:
    return tuple(path.read_text(encoding="utf-8") for path in sorted(folder.rglob("[!.]*.sql")))


def _definitions_digest() -> str:
    return hashlib.sha256("".join(_scripts(SQL_FOLDER / "definitions")).encode()).hexdigest()


def latest_format() -> int:
    """The format version that this release writes."""
    return max(_migrations())


def format_of(database: Database) -> int:
    """The warehouse's format version, or 0 for a database that is not a warehouse."""
    if not database.frame("storage/is_warehouse").item():
        return 0
    return database.select("select max(format_version) from internal.migrations").item()


def is_current(database: Database) -> bool:
    return format_of(database) == latest_format() and database.setting("definitions") == _definitions_digest()


def upgrade(database: Database) -> None:
    """Apply what the warehouse lacks. An empty database gets everything."""
    if is_current(database):
        return
    found = format_of(database)
    database.connection.begin()
    for version, folder in _migrations().items():
        if version > found:
            for script in _scripts(folder):
                database.connection.execute(script).fetchall()
            database.run("storage/record_migration", format_version=version)
    for script in _scripts(SQL_FOLDER / "definitions"):
        database.connection.execute(script).fetchall()
    database.remember("definitions", _definitions_digest())
    database.connection.commit()
