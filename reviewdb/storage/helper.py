"""A second thread and connection. Most statements of a refresh are too small for DuckDB to spread over its threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

from reviewdb.storage.database import Database

Job = Callable[[Database], object]
# Starts a job, once those before it are done, and returns a function that waits for it.
Helper = Callable[[Job], Callable[[], object]]


@contextmanager
def apart_from(database: Database) -> Iterator[Database]:
    """Another connection to the same database. Its temporary tables are its own, and go when it closes."""
    name = database.frame("storage/connection")["name"].item()
    with database.connection.cursor() as cursor:
        cursor.execute(f'use "{name}"; set enable_progress_bar = false').fetchall()
        yield Database(cursor)


@contextmanager
def helper_of(database: Database) -> Iterator[Helper]:
    """Jobs have temporary tables of their own, and must not write to a table that the caller writes to meanwhile.

    With one thread, the caller waits for each job as it starts it.
    """
    threads = database.frame("storage/connection")["threads"].item()
    jobs: list[Future[object]] = []
    with apart_from(database) as other, ThreadPoolExecutor(1) as thread:

        def start(job: Job) -> Callable[[], object]:
            jobs.append(thread.submit(job, other))
            if threads == 1:
                jobs[-1].result()
            return jobs[-1].result

        try:
            yield start
            for job in jobs:
                job.result()
        finally:
            thread.shutdown(wait=False, cancel_futures=True)
            while running := [job for job in jobs if not job.done()]:
                other.connection.interrupt()
                wait(running, timeout=0.01)
