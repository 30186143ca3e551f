"""A second thread and connection. Most statements of a refresh are too small for DuckDB to spread over its threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

from reviewdb.storage.database import Database

Job = Callable[[Database], object]
# Starts a job, once those before it are done, and returns a function that waits for it.
Helper = Callable[[Job], Callable[[], object]]


@contextmanager
def helper_of(database: Database, *, in_turn: bool = False) -> Iterator[Helper]:
    """Jobs have temporary tables of their own, and must not write to a table that the caller writes to meanwhile.

    With `in_turn`, or with one thread, the caller waits for each job as it starts it.
    """
    threads, name = database.frame("storage/connection").row(0)
    jobs: list[Future[object]] = []
    with database.connection.cursor() as cursor, ThreadPoolExecutor(1) as thread:
        cursor.execute(f'use "{name}"; set enable_progress_bar = false').fetchall()

        def start(job: Job) -> Callable[[], object]:
            jobs.append(thread.submit(job, Database(cursor)))
            if in_turn or threads == 1:
                jobs[-1].result()
            return jobs[-1].result

        try:
            yield start
            for job in jobs:
                job.result()
        finally:
            thread.shutdown(wait=False, cancel_futures=True)
            while running := [job for job in jobs if not job.done()]:
                cursor.interrupt()
                wait(running, timeout=0.01)
