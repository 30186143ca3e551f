"""Reads a warehouse file, and changes it all or nothing: on a draft copy that takes its place when finished."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
from filelock import FileLock, Timeout

from reviewdb.errors import ReviewdbError
from reviewdb.storage import schema
from reviewdb.storage.database import Database

_OPEN: list[duckdb.DuckDBPyConnection] = []


@dataclass(frozen=True)
class WarehouseFile:
    path: Path
    threads: int | None = None
    memory_limit: str | None = None

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """A read-only snapshot, in this release's format."""
        if not self.path.exists():
            raise ReviewdbError(f"There is no warehouse at {self.path}: build one first, or name yours with --db.")
        with self._attached() as database:
            if schema.is_current(database):
                yield database
                return
        with self.editing():
            pass
        with self._attached() as database:
            yield database

    @contextmanager
    def editing(self) -> Iterator[Database]:
        """A draft of the warehouse, which replaces it if the block finishes and is deleted if not."""
        draft, spill, lock = self._beside(".draft"), self._beside(".spill"), self._beside(".lock")
        if not self.path.parent.is_dir():
            raise ReviewdbError(f"The folder {self.path.parent} does not exist: create it, or choose another --db.")
        try:
            with FileLock(lock, blocking=False), ExitStack() as cleanup:
                cleanup.callback(_delete_lock, lock)
                cleanup.callback(_delete, draft, spill)
                _delete(draft, spill)
                with self._drafting(draft), connected(self.threads, self.memory_limit, spill) as database:
                    self.spare_memory(database)
                    if not draft.exists():
                        database.run("storage/create_file", path=str(draft))
                    database.run("storage/attach_draft", path=str(draft))
                    schema.upgrade(database)
                    yield database
                    database.execute("checkpoint")
        except Timeout:
            raise ReviewdbError(f"Another load or refresh is changing {self.path}: wait for it to finish.") from None
        except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
            raise ReviewdbError(
                f"Could not finish, so {self.path} is as it was: {_first_line(error)}. "
                "Check the folder's permissions and free space (a change needs room for a second copy)."
            ) from error
        except duckdb.OutOfMemoryException as error:
            raise ReviewdbError(f"Out of memory, so {self.path} is as it was: raise --memory-limit.") from error

    def erase_deleted(self, draft: Database) -> None:
        """Write the draft afresh, since deleted rows stay in a file's blocks. Call it last in `editing`."""
        fresh, path = self._beside(".draft.fresh"), self._beside(".draft")
        try:
            _delete(fresh, fresh)
            draft.run("storage/create_file", path=str(fresh))
            draft.run("storage/copy_draft", path=str(fresh))
            fresh.replace(path)
        finally:
            _delete(fresh, fresh)
        draft.run("storage/attach_draft", path=str(path))

    def spare_memory(self, database: Database) -> None:
        """Unless the user set a limit, have DuckDB spill long before it fills the machine."""
        if self.memory_limit is None:
            database.run("storage/spare_memory")

    @contextmanager
    def _drafting(self, draft: Path) -> Iterator[None]:
        """Copy the warehouse to `draft`, keep writers off it meanwhile, and swap the two at the end."""
        with ExitStack() as guard:
            if self.path.exists():
                self._fold_log()
            original = self._fingerprint()
            if original:
                shutil.copy(self.path, draft)
                # After the copy, because closing any handle on a file drops this process's lock on it.
                guard.enter_context(self._attached())
            yield
            if original:
                _copy_ownership(self.path, draft)
            with draft.open("rb+") as finished:
                os.fsync(finished.fileno())
            if original:
                # A read in this process may have dropped the lock, so take it again before trusting the fingerprint.
                guard.enter_context(self._attached())
            if self._fingerprint() != original:
                raise ReviewdbError(
                    f"Another program wrote to {self.path} meanwhile. Its work is kept: run this again."
                )
            if os.name == "nt":
                guard.close()
            self._replace_with(draft)

    def _replace_with(self, draft: Path) -> None:
        try:
            if not self.path.exists():
                # A log left by a deleted database would make the new one unopenable.
                self._beside(".wal").unlink(missing_ok=True)
            draft.replace(self.path)
        except PermissionError:
            raise ReviewdbError(
                f"This system cannot replace {self.path} while a program has it open, so it is as it was: "
                "close that program and run this again."
            ) from None

    def _fold_log(self) -> None:
        """Refuse a file that is not ours to change, then fold in the commits of any writer that died."""
        with self._attached():
            if not self._beside(".wal").exists():
                return
        with connected(self.threads, self.memory_limit) as database:
            try:
                database.run("storage/fold_log", path=str(self.path))
            except (duckdb.IOException, duckdb.ResourceInUseException):
                raise ReviewdbError(
                    f"A writer left changes in {self._beside('.wal')}, and saving them needs the warehouse alone: "
                    "close its readers once and run this again."
                ) from None

    def _fingerprint(self) -> list[tuple[int, int, int]]:
        if not self.path.exists():
            return []
        states = [path.stat() for path in (self.path, self._beside(".wal")) if path.exists()]
        return [(state.st_ino, state.st_size, state.st_mtime_ns) for state in states]

    @contextmanager
    def _attached(self) -> Iterator[Database]:
        # Attaching to a new in-memory database bypasses DuckDB's cache, which would serve a replaced file's old data.
        with connected(self.threads, self.memory_limit) as database:
            try:
                database.run("storage/attach_read_only", path=str(self.path))
            except duckdb.Error as error:
                raise self._refusal(error) from None
            found = schema.format_of(database)
            if not found:
                raise ReviewdbError(f"{self.path} is not a reviewdb warehouse: choose another file with --db.")
            if found > schema.latest_format():
                raise ReviewdbError(
                    f"{self.path} has format {found}, and this reviewdb reads up to {schema.latest_format()}: "
                    "upgrade reviewdb."
                )
            yield database

    def _refusal(self, error: duckdb.Error) -> ReviewdbError:
        is_held = any(sign in str(error) for sign in ("Could not set lock", "already open in", "another process"))
        if is_held or isinstance(error, duckdb.ResourceInUseException):
            return ReviewdbError(
                f"A connection has {self.path} open for writing: close it, or open it read-only (duckdb -readonly)."
            )
        return ReviewdbError(
            f"{self.path} is not a reviewdb warehouse that this release can read ({_first_line(error)}): "
            "choose another file with --db."
        )

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(self.path.name + suffix)


@contextmanager
def connected(
    threads: int | None = None, memory_limit: str | None = None, spill: Path | None = None
) -> Iterator[Database]:
    """A new in-memory database that downloads nothing, and leaves no file behind."""
    with tempfile.TemporaryDirectory(prefix="reviewdb-") as scratch:
        limits = {"threads": threads, "memory_limit": memory_limit}
        config: dict[str, Any] = {key: value for key, value in limits.items() if value is not None}
        config |= {"autoinstall_known_extensions": False, "temp_directory": str(spill or scratch)}
        try:
            connection = duckdb.connect(config=config)
        except duckdb.Error as error:
            raise ReviewdbError(
                f"{_first_line(error)}: give --threads as a count and --memory-limit as a size, such as 2GB."
            ) from None
        with connection:
            connection.execute("set python_enable_replacements = false; set enable_progress_bar = false")
            _OPEN.append(connection)
            try:
                yield Database(connection)
            finally:
                _OPEN.remove(connection)


def interrupt_queries() -> None:
    """Stop what this process's connections are running. Any thread may call it."""
    for connection in list(_OPEN):
        with suppress(duckdb.Error):
            connection.interrupt()


def _copy_ownership(original: Path, draft: Path) -> None:
    state = original.stat()
    if os.name != "nt":
        # Only root may give a file away, but any member of its group may keep the group.
        for owner, group in ((state.st_uid, -1), (-1, state.st_gid)):
            with suppress(PermissionError):
                os.chown(draft, owner, group)
    shutil.copymode(original, draft)


def _delete(draft: Path, spill: Path) -> None:
    for path in (draft, draft.with_name(draft.name + ".wal")):
        path.unlink(missing_ok=True)
    shutil.rmtree(spill, ignore_errors=True)


def _delete_lock(lock: Path) -> None:
    # Safe while it is held: filelock never accepts a lock on a deleted file. Windows refuses, and needs no help.
    with suppress(OSError):
        lock.unlink()


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0].rstrip(".!")
