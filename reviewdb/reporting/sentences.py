"""Every sentence behind a count, as data that a page loads when the reader asks.

A product's sentences are numbered from 0, and a list is a run of them. File n holds the n-th SENTENCES_IN_FILE.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

import polars as pl

from reviewdb.storage.stages import Steps

# At 400 characters each, they stay under 1 MB.
SENTENCES_IN_FILE = 1_500
_FILES_IN_BATCH = 400


class Sentences:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self.run = cache(self._run)

    def files(self) -> pl.DataFrame:
        """Each file's `name`, which changes with what it holds, and its run of places."""
        return self._steps.frame("sentence_files", sentences_in_file=SENTENCES_IN_FILE)

    def contents(self, files: pl.DataFrame) -> Iterator[tuple[str, bytes]]:
        for batch in files.iter_slices(_FILES_IN_BATCH):
            for name, items in zip(batch["name"], self._json(batch.drop("name")).cast(pl.Binary), strict=True):
                yield name, b"reviewdb.receive([%b]);\n" % items

    def _run(self, product_no: int, first: int, count: int) -> list[Any]:
        """One list, for a single file to hold."""
        items = self._json(pl.DataFrame({"product_no": product_no, "first": first, "last": first + count - 1}))
        return json.loads(f"[{items.item()}]")

    def _json(self, runs: pl.DataFrame) -> pl.Series:
        """The sentences of each run, with commas between them."""
        products = {"first": runs["product_no"].min(), "last": runs["product_no"].max()}
        rows = self._steps.frame("sentence_rows", chosen=runs.with_row_index("run_no"), **products)
        rows = rows.sort("run_no", "place")
        return rows.group_by("run_no", maintain_order=True).agg(pl.col("json").str.join(","))["json"]
