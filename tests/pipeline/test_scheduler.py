import threading
from dataclasses import replace

import pytest

from reviewdb import ReviewdbError
from reviewdb.options import RefreshOptions
from reviewdb.pipeline.scheduler import run_when_ready
from reviewdb.storage.stages import Stage


def stage(name, run, reads=()):
    return Stage(name=name, version=1, reads=reads, writes=(name,), steps=(), run=lambda steps, options: run(steps))


@pytest.fixture
def database(empty):
    empty.rows("set threads = 2")
    return empty.database


def test_independent_stages_run_together_and_a_reader_waits_for_both(database):
    together, finished = threading.Barrier(2, timeout=20), []
    stages = [stage(name, lambda steps: finished.append(together.wait())) for name in "ab"]
    stages.append(stage("c", lambda steps: len(finished), reads=("a", "b")))
    assert run_when_ready(database, stages, RefreshOptions())["c"] == 2


def test_a_failure_stops_the_stage_beside_it(database):
    started = threading.Event()

    def endless(steps):
        started.set()
        steps.database.execute("select sum(hash(range)) from range(1000000000000000)")

    def fail(steps):
        started.wait()
        raise ReviewdbError("No.")

    with pytest.raises(ReviewdbError, match="No"):
        run_when_ready(database, [stage("a", endless), stage("b", fail)], RefreshOptions())


def test_a_stage_can_stay_on_the_calling_thread(database):
    together = threading.Barrier(2, timeout=20)
    stages = [stage(name, lambda steps: (together.wait(), threading.current_thread())[1]) for name in "ab"]
    threads = run_when_ready(database, [replace(stages[0], on_calling_thread=True), stages[1]], RefreshOptions())
    assert threads["a"] is threading.current_thread() is not threads["b"]


def test_stages_go_on_starting_while_the_calling_thread_is_busy(database):
    started = threading.Event()
    busy = replace(stage("a", lambda steps: started.wait(20)), on_calling_thread=True)
    others = [stage("b", lambda steps: None), stage("c", lambda steps: started.set(), reads=("b",))]
    assert run_when_ready(database, [busy, *others], RefreshOptions())["a"]
