"""How often the 90% rank intervals hold the true rank in simulation: `python -m tests.benchmarks.interval_coverage`."""

import tempfile
from itertools import product
from pathlib import Path

from tests.support.simulation import coverage, simulated
from tests.support.warehouse import open_warehouse


def main():
    with tempfile.TemporaryDirectory() as folder, open_warehouse(Path(folder, "simulated.duckdb")) as warehouse:
        for (halo, mood), spread, reviews in product([(0, 0), (1, 0), (1, 0.6)], [0.2, 0.5, 1.0], [15, 200]):
            corpus = simulated(100, categories=20, reviews=reviews, spread=spread, halo=halo, mood=mood)
            share = coverage(warehouse, corpus)
            print(f"halo {halo}, mood {mood}, spread {spread}, {reviews} reviews a product: {share:.3f}", flush=True)


if __name__ == "__main__":
    main()
