"""Kill real builds at random moments, and check that nothing is lost. usage: python kills.py [KILLS]"""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import duckdb
import polars as pl

from reviewdb import demo

STATE = """
select (select count(*) from reviews), arg_max(reviews, refresh_no), exists (from rankings) from refreshes
"""


def state(folder):
    with duckdb.connect(folder / "reviews.duckdb", read_only=True) as client:
        return client.sql(STATE).fetchall()[0]


def build(folder, number):
    """Start adding one review."""
    review = {"review_id": f"kill-{number}", "product_id": "halvik-t5-orange", "text": f"Day {number}: a sharp lens."}
    pl.DataFrame([review]).write_csv(folder / "new.csv")
    return subprocess.Popen([PROGRAM, "build", "new.csv", "--no-report"], cwd=folder, stderr=subprocess.DEVNULL)


PROGRAM = Path(sys.executable).with_name("reviewdb")
with tempfile.TemporaryDirectory() as scratch:
    folder, moments, outcomes = Path(scratch), random.Random(0), Counter()
    subprocess.run([PROGRAM, "build", demo.REVIEWS, "--products", demo.PRODUCTS, "--no-report"], cwd=folder, check=True)
    start = time.perf_counter()
    assert build(folder, "first").wait() == 0
    duration = time.perf_counter() - start
    for number in range(int(sys.argv[1]) if sys.argv[1:] else 50):
        before = state(folder)[0]
        process = build(folder, number)
        time.sleep(moments.uniform(0.1, 1.05) * duration)
        process.kill()
        assert process.wait() <= 0, "a run failed after a kill"
        held, ranked, has_rankings = state(folder)
        assert held == ranked and held in (before, before + 1) and has_rankings
        outcomes["as it was" if held == before else "finished"] += 1
    assert build(folder, "last").wait() == 0
    print(dict(outcomes), "and left behind:", sorted(path.name for path in folder.iterdir()))
