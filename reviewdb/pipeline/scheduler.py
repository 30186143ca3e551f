"""Runs stages two at a time, since most of their statements are too small for DuckDB to spread over its threads."""

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from reviewdb.options import RefreshOptions
from reviewdb.pipeline.freshness import upstream
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage


def run_when_ready(database: Database, stages: Sequence[Stage], options: RefreshOptions) -> dict[str, object]:
    """Start each stage, on its own connection, once those that it reads from are done. Returns their results."""
    at_once = min(2, database.frame("storage/connection")["threads"].item())
    waiting = {
        stage.name: (stage, {each.name for each in upstream(stage, stages[:i])}) for i, stage in enumerate(stages)
    }
    running: dict[Future[object], tuple[str, Database]] = {}
    results: dict[str, object] = {}
    with ThreadPoolExecutor(at_once) as threads:
        try:
            while waiting or running:
                ready = [stage for stage, needs in waiting.values() if needs <= results.keys()]
                starting = sorted(ready[: at_once - len(running)], key=lambda stage: stage.on_calling_thread)
                for stage in starting:
                    del waiting[stage.name]
                    if stage.on_calling_thread:
                        results[stage.name] = _run(stage, database, options)
                    else:
                        own = database.another_connection()
                        running[threads.submit(_run, stage, own, options)] = stage.name, own
                for finished in wait(running, 0 if starting else None, FIRST_COMPLETED).done:
                    name, own = running.pop(finished)
                    own.connection.close()
                    results[name] = finished.result()
        finally:
            for future, (_, own) in running.items():
                while not wait([future], timeout=0.01).done:
                    own.connection.interrupt()
                own.connection.close()
    return results


def _run(stage: Stage, database: Database, options: RefreshOptions) -> object:
    if stage.title:
        options.progress(stage.title, 0, None)
    with stage.open(database) as steps:
        return stage.run(steps, options)
