"""Labelling elsewhere gives what labelling here does."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

import reviewdb
from reviewdb import demo
from reviewdb.labelling import stage as labelling
from reviewdb.labelling.cluster import dask_executor

LABELS = "from sentences left join opinions using (review_id, sentence_no) order by all"


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as running:
        yield running


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(labelling, "BATCH_BYTES", 4000)
    monkeypatch.setattr(labelling, "BATCHES_IN_A_CLUSTER", 4)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_cluster_equals_one_machine_though_a_worker_dies(cluster, small_batches, demo_file, tmp_path):
    victims = [cluster.workers[0].pid]

    def kill_midway(stage, done, total):
        if stage == "Labelling" and done and done > total / 3 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    with dask_executor(cluster.scheduler_address) as executor:
        warehouse = reviewdb.open(tmp_path / "w.duckdb", executor=executor, progress=kill_midway)
        warehouse.build(demo.REVIEWS, demo.PRODUCTS, demo.DOMAIN)
    assert not victims
    for query in (LABELS, "from rankings"):
        assert warehouse.sql(query).equals(reviewdb.open(demo_file).sql(query))


def test_the_command_line_takes_a_scheduler(cluster, command, tmp_path):
    (tmp_path / "one.csv").write_text("product_id,text\na,A sharp lens.\n")
    before = cluster.scheduler.n_tasks
    result = command("build", "one.csv", "--no-report", "--scheduler", cluster.scheduler_address)
    assert result.returncode == 0, result.stderr
    assert cluster.scheduler.n_tasks == before + 1


def test_any_executor_will_do(small_batches, demo_file, tmp_path):
    with ThreadPoolExecutor(3) as executor:
        warehouse = reviewdb.open(tmp_path / "w.duckdb", executor=executor)
        warehouse.build(demo.REVIEWS, demo.PRODUCTS, demo.DOMAIN)
    assert warehouse.sql(LABELS).equals(reviewdb.open(demo_file).sql(LABELS))


def test_a_worker_with_another_model_is_refused():
    with pytest.raises(reviewdb.ReviewdbError, match="install the same"):
        labelling.read_with_model(pl.DataFrame(), (0, "another release"))
