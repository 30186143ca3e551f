"""Time and peak memory of each interface on the public corpora. usage: python speed.py [CORPUS...]

The corpora are read from the folder in REVIEWDB_DATA. Run it on an idle machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import duckdb
import polars as pl

CORPORA = Path(os.environ["REVIEWDB_DATA"]) / "corpora"
MACROS = [
    "top_products($feature)",
    "rank_by(map([$feature, 'overall'], [2, 1]), price_quartile := 2)",
    "why($product, $feature)",
    "why($product, 'overall')",
    "head_to_head($product, $rival)",
    "strengths($product)",
    "trend($feature, $product)",
    "trend('overall', period := 'week')",
    "star_drivers()",
    "brand_vs_rivals($brand)",
    "informative_reviews($product, $feature)",
    "ranking_moves",
]


def command(title, folder, *arguments):
    start = time.perf_counter()
    program = Path(sys.executable).with_name("reviewdb")
    process = subprocess.Popen([program, *arguments], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    print(f"{title:60} {time.perf_counter() - start:7.2f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def macros(path):
    """On the most reviewed product and the most discussed feature, each call from a new read-only connection."""
    with duckdb.connect(path, read_only=True) as client:
        (product, brand, category), *others = client.sql(
            "select product_id, brand, category from rankings join products using (product_id, category) "
            "where feature = 'overall' and brand is not null order by mentions desc"
        ).fetchall()
        [(feature,)] = client.sql("select arg_max(feature, rff) from feature_stats").fetchall()
    rival = next(row[0] for row in others if row[2] == category)
    values = {"product": product, "rival": rival, "brand": brand, "feature": feature}
    for call in MACROS:
        times = []
        for _ in range(3):
            with duckdb.connect(path, read_only=True) as client:
                start = time.perf_counter()
                client.sql(f"from {call}", params={k: v for k, v in values.items() if f"${k}" in call}).fetchall()
                times.append(time.perf_counter() - start)
        print(f"  {call:65} {1000 * median(times):4.0f} ms")


def measure(name, folder):
    source = CORPORA / name
    inputs = [source / "reviews.parquet", "--products", source / "products.parquet", "--domain", name]
    command(f"{name}: build, with the report", folder, "build", *inputs, "--db", "whole.duckdb")
    command(f"{name}: build, no report", folder, "build", *inputs, "--no-report")
    command(f"{name}: refresh with nothing new", folder, "refresh")
    reviews = pl.read_parquet(source / "reviews.parquet").unique("review_id", maintain_order=True).gather_every(100)
    more = reviews.with_columns(review_id="new-" + pl.col("review_id"), text=pl.col("text") + " That is all.")
    more.write_parquet(folder / "more.parquet")
    command(f"{name}: 1% more reviews, no report", folder, "build", "more.parquet", "--no-report")
    command(f"{name}: report", folder, "report")
    command(f"{name}: rank", folder, "rank")
    command(f"{name}: evaluate", folder, "evaluate")
    print(f"{name}: the warehouse takes {(folder / 'whole.duckdb').stat().st_size / 2**20:.0f} MB")
    macros(folder / "reviews.duckdb")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        command("--help", scratch, "--help")
        command("demo", scratch, "demo")
        command("label", scratch, "label", "A sharp lens, but the battery is poor.")
    for corpus in sys.argv[1:] or ["cameras"]:
        with tempfile.TemporaryDirectory() as scratch:
            measure(corpus, Path(scratch))
