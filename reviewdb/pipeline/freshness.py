"""Decides which stages are out of date.

A stage's key is a digest of its version, its settings, and the keys of the stages that it reads from. The warehouse's
revision counts the changes that the user made. A stage runs if either differs from its last run, and its caches are
emptied only if the key does.
"""

import hashlib
from collections.abc import Iterator, Sequence

from reviewdb.options import RefreshOptions
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage


def note_change(database: Database) -> None:
    database.remember("revision", database.setting("revision", 0) + 1)


def note_refresh(database: Database) -> None:
    database.remember("refreshed_revision", database.setting("revision", 0))


def has_changed_since_refresh(database: Database) -> bool:
    return database.setting("refreshed_revision", 0) != database.setting("revision", 0)


class Freshness:
    def __init__(self, database: Database, stages: Sequence[Stage], options: RefreshOptions) -> None:
        self._database, self._stages = database, stages
        self._revision = database.setting("revision", 0)
        self._last_runs = database.setting("stages", {})
        self._keys: dict[str, str] = {}
        for position, stage in enumerate(stages):
            sources = [self._keys[each.name] for each in upstream(stage, stages[:position])]
            parts = (stage.version, stage.settings(database, options), sources)
            self._keys[stage.name] = hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def outdated(self) -> list[Stage]:
        return [stage for stage in self._stages if self._last_runs.get(stage.name) != self._state(stage)]

    def empty_outdated_caches(self) -> None:
        for stage in self._stages:
            if self._last_runs.get(stage.name, {}).get("key") != self._keys[stage.name]:
                for table in stage.caches:
                    self._database.execute(f"delete from {table}")

    def record_run(self) -> None:
        self._database.remember("stages", self._last_runs | {stage.name: self._state(stage) for stage in self._stages})

    def _state(self, stage: Stage) -> dict[str, object]:
        return {"key": self._keys[stage.name], "revision": self._revision}


def upstream(stage: Stage, earlier: Sequence[Stage]) -> Iterator[Stage]:
    """The stages that write what this one reads."""
    return (each for each in earlier if not set(each.writes).isdisjoint(stage.reads))
