"""CPU seconds to load the cameras in each format (the least of three runs), then 1% more.

Also to build products that share one model code, which should take time in proportion to their number.

Run it as `python -m tests.benchmarks.loading`, with REVIEWDB_DATA set.
"""

import os
import random
import resource
import string
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl


def seconds(folder, *arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "reviewdb", *map(str, arguments), "--threads", "1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def formats(folder):
    cameras = Path(os.environ["REVIEWDB_DATA"], "corpora", "cameras")
    reviews, times = pl.read_parquet(cameras / "reviews.parquet"), {}
    writers = {"parquet": reviews.write_parquet, "csv": reviews.write_csv, "jsonl": reviews.write_ndjson}
    for suffix, write in writers.items():
        write(path := folder / f"reviews.{suffix}")
        load = ("load", path, "--products", cameras / "products.parquet", "--db")
        times[suffix] = min(seconds(folder, *load, f"{suffix}{run}.db") for run in range(3))
        print(f"{suffix}: {times[suffix]:.2f} s, {times[suffix] / times['parquet']:.2f} times Parquet")
    more = reviews.sample(480, seed=0).with_columns(pl.col("review_id") + "x", text=pl.col("text").str.reverse())
    more.write_parquet(folder / "more.parquet")
    print(f"1% more: {seconds(folder, 'load', 'more.parquet', '--db', 'parquet0.db'):.2f} s")


def shared_code(folder):
    chance = random.Random(0)
    for count in (1500, 6000):
        brands = ["".join(chance.choices(string.ascii_lowercase, k=7)).title() for _ in range(2 * count)]
        texts = [f"The battery is great. I had a {brand} X12 before" for brand in brands[count:]]
        names = [f"{brand} X12 Camera" for brand in brands[:count]]
        pl.DataFrame({"product_name": names, "text": texts}).write_csv(folder / "shared.csv")
        taken = seconds(folder, "build", "shared.csv", "--db", f"{count}.db", "--no-report", "--domain", "cameras")
        print(f"{count:,} products with one code: {taken:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        formats(Path(scratch))
        shared_code(Path(scratch))
