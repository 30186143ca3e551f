"""Runs stages two at a time, since most of their statements are too small for DuckDB to spread over its threads."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from reviewdb.options import RefreshOptions
from reviewdb.pipeline.freshness import upstream
from reviewdb.storage.database import Database
from reviewdb.storage.stages import Stage


def run_when_ready(database: Database, stages: Sequence[Stage], options: RefreshOptions) -> dict[str, object]:
    """Start each stage, on its own connection, once those that it reads from are done. Returns their results."""
    at_once = min(2, database.frame("storage/connection")["threads"].item())
    waiting = [(stage, {each.name for each in upstream(stage, stages[:i])}) for i, stage in enumerate(stages)]
    running: dict[str, Database] = {}
    results: dict[str, object] = {}
    # For the calling thread: a stage to run, an error to raise, or None at the end.
    inbox: SimpleQueue[Stage | BaseException | None] = SimpleQueue()
    lock, threads = threading.Lock(), ThreadPoolExecutor(at_once)

    # Whichever thread finishes a stage starts the next ones, since the calling thread may be busy with its own.
    def start_ready() -> None:
        for stage, needs in [each for each in waiting if each[1] <= results.keys()][: at_once - len(running)]:
            waiting.remove((stage, needs))
            running[stage.name] = database.another_connection()
            if stage.on_calling_thread:
                inbox.put(stage)
            else:
                threads.submit(run, stage)
        if not running:
            inbox.put(None)

    def run(stage: Stage) -> None:
        try:
            if stage.title:
                options.progress(stage.title, 0, None)
            with stage.open(running[stage.name]) as steps:
                result = stage.run(steps, options)
            with lock:
                running.pop(stage.name).connection.close()
                results[stage.name] = result
                start_ready()
        except BaseException as error:
            inbox.put(error)

    try:
        with lock:
            start_ready()
        while message := inbox.get():
            if isinstance(message, BaseException):
                raise message
            run(message)
    finally:
        with lock:
            waiting.clear()
        (stopping := threading.Thread(target=threads.shutdown)).start()
        while stopping.is_alive():
            with lock:
                for own in running.values():
                    own.connection.interrupt()
            stopping.join(0.01)
        for own in running.values():
            own.connection.close()
    return results
